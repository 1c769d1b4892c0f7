import type { Library } from "@winnow/core/definition/library";
import { datasetWriter } from "./dataset/writer.ts";
import { checkNulls } from "./evidence/null-check.ts";
import { fileWriter } from "./exec/file.ts";
import { expectation } from "./expect/expectation.ts";
import { featureTableWriter } from "./features/feature-table.ts";
import { auditLeaks } from "./leaks/audit.ts";
import { checkLeaks } from "./leaks/check.ts";
import { modelWriter } from "./models/model-file.ts";
import { modules } from "./modules.ts";

export const library: Library = {
  modules,
  writers: [datasetWriter, modelWriter, fileWriter, featureTableWriter],
  check: (tasks) => [...checkLeaks(tasks), ...checkNulls(tasks)],
  audit: auditLeaks,
  expectation,
};
