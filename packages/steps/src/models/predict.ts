import type { Catalogue } from "@winnow/core/definition/definition";
import type { InputFile } from "@winnow/core/definition/input-file";
import { count, listed, quote } from "@winnow/core/wording";
import { range } from "@winnow/numerics/matrix";
import { readAbundances, type FileOptions } from "../readers/abundances.ts";
import { readModel } from "./model-file.ts";
import { scoreSamples } from "./model.ts";

export interface Prediction {
  /** The class that a higher score speaks for. */
  readonly positive: string;
  /** In the table's order. */
  readonly scores: readonly { readonly sample: string; readonly score: number }[];
  /** The training table's features that this table lacks. They count as zero. */
  readonly absent: readonly string[];
  readonly notes: readonly string[];
}

export async function predictFile(
  modelFile: InputFile,
  tableFile: InputFile,
  options: FileOptions,
  catalogue: Catalogue,
): Promise<Prediction> {
  const { model, leaks } = readModel(modelFile);
  const { ids } = model.features.value;
  const table = await readAbundances(tableFile, { ...options, features: ids });
  const { scores, absent } = scoreSamples(model, table, range(table.samples.length), catalogue);

  const notes = [...table.notes, ...leaks.map((why) => `the model has a leak: ${quote(why)}`)];
  if (absent.length > 0) {
    notes.push(
      `the table lacks ${count(absent.length, "feature")} of the ${ids.length} in training, ` +
        `taken as zero: ${listed(absent)}`,
    );
    const lacking = new Set(absent);
    const selected = model.signature.filter((id) => lacking.has(id));
    if (selected.length > 0) {
      const size = count(model.signature.length, "selected feature");
      notes.push(`that includes ${selected.length} of the model's ${size}: ${listed(selected)}`);
    }
  }
  const known = new Set(ids);
  const unknown = table.features.ids.filter((id) => !known.has(id));
  if (unknown.length > 0) {
    notes.push(`ignored ${count(unknown.length, "feature")} not in training: ${listed(unknown)}`);
  }

  return {
    positive: model.classes[1],
    scores: table.samples.map((sample, row) => ({ sample, score: scores[row]! })),
    absent,
    notes,
  };
}
