import { definePart } from "@winnow/core/definition/definition";
import { option } from "@winnow/core/definition/option";
import { range } from "@winnow/numerics/matrix";
import { mean } from "@winnow/numerics/statistics";
import { metricKind } from "../metrics/metric.ts";
import { modelKind } from "../models/learner.ts";
import { fitnessKind } from "./fitness.ts";
import { crossValidation, foldOptions, innerFolds, type Trial } from "./folds.ts";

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
    const { model, metric, folds, repeats, pooled, size_penalty } = options;
    const trialsOf = crossValidation(data, innerFolds(data, options, context), model);

    return (subsets) =>
      trialsOf(subsets).map((trials, index) => {
        const sets = pooled
          ? range(repeats).map((repeat) => pool(trials.slice(repeat * folds, (repeat + 1) * folds)))
          : trials;
        const measured = mean(sets.map(({ scores, labels }) => metric.measure(scores, labels)));
        return { score: measured - size_penalty * subsets[index]!.length };
      });
  },
});

function pool(trials: readonly Trial[]): Pick<Trial, "scores" | "labels"> {
  const samples = trials.reduce((total, { scores }) => total + scores.length, 0);
  const pooled = { scores: new Float64Array(samples), labels: new Uint8Array(samples) };
  let start = 0;
  for (const { scores, labels } of trials) {
    pooled.scores.set(scores, start);
    pooled.labels.set(labels, start);
    start += scores.length;
  }
  return pooled;
}
