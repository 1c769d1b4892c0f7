/** Cross-validation inside the training samples, for fitness functions. */
import type { Context } from "@winnow/core/definition/definition";
import { option, type Values } from "@winnow/core/definition/option";
import { hashOf } from "@winnow/core/values/encoding";
import { labelsAt, range, where, type Indices, type Labels } from "@winnow/numerics/matrix";
import { Random } from "@winnow/numerics/random";
import type { Training } from "../dataset/training.ts";
import { scoresOf, type Fit, type Learner } from "../models/learner.ts";
import { drawParts, equalShares } from "../sampling/parts.ts";

export const foldOptions = {
  folds: option.integer("Inner folds: stratified, with groups kept whole.", { min: 2 }).default(5),
  repeats: option.integer("How many times to draw them.", { min: 1 }).default(1),
  redraw: option
    .boolean(
      "Whether each search draws its own. Otherwise all searches of one training set share them.",
    )
    .default(false),
};

export interface Fold {
  readonly training: Indices;
  readonly test: Indices;
  readonly testLabels: Labels;
  /** For a random model. */
  readonly seed: string;
}

/** All the folds of the first repeat, then those of the next. */
export function innerFolds(
  data: Training,
  { folds, repeats, redraw }: Values<typeof foldOptions>,
  context: Context,
): Fold[] {
  const seed = redraw ? context.seed : hashOf([context.workflowSeed, data.samples]);
  return range(repeats).flatMap((repeat) => {
    const parts = drawParts(data, equalShares(folds), new Random(seed, "folds", repeat));
    return range(folds).map((fold) => {
      const test = where(parts, (part) => part === fold);
      const training = where(parts, (part) => part !== fold);
      const testLabels = labelsAt(data.labels, test);
      return { training, test, testLabels, seed: `${seed} ${repeat} ${fold}` };
    });
  });
}

/** One subset's fit to a fold's training samples, with its scores for the others. */
export interface Trial {
  readonly fit: Fit;
  readonly scores: Float64Array;
  readonly labels: Labels;
}

/** Returns a function that gives each subset one trial for each fold. */
export function crossValidation(data: Training, folds: readonly Fold[], model: Learner) {
  const x = data.matrix();
  return (subsets: readonly Indices[]): Trial[][] => {
    const trials = subsets.map((): Trial[] => []);
    for (const { training, test, testLabels, seed } of folds) {
      const fits = model.fitSubsets(
        { x, y: data.labels, rows: training, subsets, design: data },
        seed,
      );
      for (const [index, fit] of fits.entries()) {
        const scores = scoresOf(fit, x, test, subsets[index]!);
        trials[index]!.push({ fit, scores, labels: testLabels });
      }
    }
    return trials;
  };
}
