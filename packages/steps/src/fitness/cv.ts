import { definePart } from "@winnow/core/definition/definition";
import { option } from "@winnow/core/definition/option";
import { range, type Labels } from "@winnow/numerics/matrix";
import { mean } from "@winnow/numerics/statistics";
import { metricKind } from "../metrics/metric.ts";
import { modelKind } from "../models/learner.ts";
import { fitnessKind } from "./fitness.ts";
import { examplesOf, foldOptions, heldOutScores, innerFolds, type Fold } from "./folds.ts";
import { remembered } from "./memo.ts";

export const cv = definePart(fitnessKind, {
  name: "cv",
  doc: "A model's mean score under cross-validation of the training samples.",
  options: {
    model: option.part("What to fit.", modelKind).default("logistic"),
    metric: option.part("What to measure.", metricKind).default("auc"),
    ...foldOptions,
    pooled: option.boolean("Whether to measure all folds' predictions as one set.").default(false),
    size_penalty: option.number("Taken off the score for each feature.", { min: 0 }).default(0),
  },
  random: true,
  create: (options, context) => (data) => {
    const { model, metric, pooled, size_penalty } = options;
    const examples = examplesOf(data);
    const folds = innerFolds(data, options, context);
    const scoresOf = heldOutScores(examples, folds, model);
    const foldsInSet = pooled ? options.folds : 1;
    const sets = labelSets(folds, foldsInSet);

    function measure(scores: Float64Array): number {
      let end = 0;
      return mean(
        sets.map((labels) => metric.measure(scores.subarray(end, (end += labels.length)), labels)),
      );
    }

    const score = remembered(
      { ...examples, folds, parts: [model, metric], settings: { foldsInSet } },
      (subsets) => (subsets.length > 0 ? Array.from(scoresOf(subsets), measure) : []),
    );
    return (subsets) =>
      score(subsets).map((measured, index) => ({
        score: measured - size_penalty * subsets[index]!.length,
      }));
  },
});

/** The held-out labels, in the runs of folds that are measured as one. */
function labelSets(folds: readonly Fold[], foldsInSet: number): Labels[] {
  return range(folds.length / foldsInSet).map((set) => {
    const members = folds.slice(set * foldsInSet, (set + 1) * foldsInSet);
    return new Uint8Array(Buffer.concat(members.map(({ testLabels }) => testLabels)));
  });
}
