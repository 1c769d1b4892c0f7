import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { copyExample, examples, StorageError, WorkflowError } from "../dist/index.js";
import { project } from "./project.ts";

test("an example brings what it includes, and a second one shares that", () => {
  const { folder, path } = project();
  expect(copyExample("bigami-audit", folder).files).toContain(path("bigami/cohorts.yaml"));
  expect(copyExample("bigami", folder)).toEqual({
    workflow: path("bigami/workflow.yaml"),
    files: [],
  });
  expect(existsSync(path("demo"))).toBe(false);
});

test("nothing is written where a file would be overwritten", () => {
  const { folder, path, read } = project({ "bigami/cohorts.yaml": "mine" });
  expect(() => copyExample("bigami-audit", folder)).toThrow(/would overwrite .*cohorts\.yaml/);
  expect(read("bigami/cohorts.yaml")).toBe("mine");
  expect(existsSync(path("bigami-audit"))).toBe(false);
});

test("a wrong name or place is refused", () => {
  const { folder } = project({ demo: "a file" });
  expect(examples()).toContain("demo");
  expect(() => copyExample("dmeo", folder)).toThrow('did you mean "demo"?');
  expect(() => copyExample("../docs", folder)).toThrow(WorkflowError);
  expect(() => copyExample("demo", folder)).toThrow(StorageError);
});
