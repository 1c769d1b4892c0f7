import type { Catalogue } from "@winnow/core/definition/definition";
import type { ValueType } from "@winnow/core/definition/value-type";
import { Refusal } from "@winnow/core/refusal";
import type { Shared } from "@winnow/core/values/shared";
import { listed } from "@winnow/core/wording";
import type { Indices } from "@winnow/numerics/matrix";
import { sparseRowOf } from "@winnow/numerics/sparse";
import type { Abundances } from "../dataset/cohort.ts";
import type { Classes, Features } from "../dataset/dataset.ts";
import { replayOf, type Recipe } from "../dataset/recipe.ts";

/** A trained model: a recipe that starts from raw samples, and whose last entry gives the score. */
export interface Model {
  /** Those of the raw table that it was trained on. */
  readonly features: Shared<Features>;
  readonly recipe: Recipe;
  readonly classes: Classes;
  /** The features that reach the last entry. */
  readonly signature: readonly string[];
}

export const modelType: ValueType<Model> = {
  name: "model",
  accepts: (value) => typeof value === "object" && value !== null && "signature" in value,
};

export interface Scoring {
  readonly scores: Float64Array;
  /** The model's raw features that the table lacks. They count as zero. */
  readonly absent: readonly string[];
}

/** The one path from raw samples to scores: align their features by id, then replay the recipe. */
export function scoreSamples(
  model: Model,
  table: Abundances,
  rows: Indices,
  catalogue: Catalogue,
): Scoring {
  const { ids } = model.features.value;
  const offered = new Set(table.features.ids);
  const absent = ids.filter((id) => !offered.has(id));
  if (absent.length === ids.length) {
    throw new Refusal(
      `the data has none of the model's features: it has ${listed(offered, 3)}, ` +
        `and the model has ${listed(ids, 3)}`,
    );
  }

  const columnOf = new Map(ids.map((id, column) => [id, column]));
  const targets = table.features.ids.map((id) => columnOf.get(id));
  const replay = replayOf(model.recipe, model.features.value, catalogue);
  const aligned = new Float64Array(ids.length);

  const scores = Float64Array.from(rows, (row) => {
    const { indices, values } = sparseRowOf(table.matrix, row);
    aligned.fill(0);
    for (let entry = 0; entry < indices.length; entry++) {
      const target = targets[indices[entry]!];
      if (target !== undefined) aligned[target] = values[entry]!;
    }
    return replay.apply(aligned, table.samples[row]!)[0]!;
  });
  return { scores, absent };
}
