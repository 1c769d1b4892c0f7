import { defineStep } from "@winnow/core/definition/definition";
import { option } from "@winnow/core/definition/option";
import { Refusal } from "@winnow/core/refusal";
import { table, tableWith } from "@winnow/core/values/table";
import { count, listed, quote } from "@winnow/core/wording";
import { auc } from "@winnow/numerics/auc";
import { labelsAt } from "@winnow/numerics/matrix";
import { at } from "../dataset/dataset.ts";
import { scored } from "../dataset/whole.ts";
import { metricKind } from "../metrics/metric.ts";
import { modelType, scoreSamples } from "../models/model.ts";
import { aucByStratum } from "./strata.ts";

export const evaluate = defineStep({
  name: "evaluate",
  doc:
    "Scores the test samples of `data` (all, where it has no split) from their raw values, " +
    "and gives `auc` and the number of `features`.",
  options: {
    model: option.input("The model.", modelType),
    data: option.input("The samples. Only the model's own recipe is applied to them.", scored),
    metrics: option.list("Further columns.", option.part("", metricKind)).default([]),
  },
  outputs: {
    results: tableWith("auc", "features"),
    samples: tableWith("sample", "label", "positive", "score"),
    strata: tableWith("stratum", "auc"),
  },
  run({ model, data: { dataset, rows }, metrics }, { catalogue, note }) {
    const { classes } = dataset;
    if (classes[1] === model.classes[0] && classes[0] === model.classes[1]) {
      throw new Refusal(
        `the model predicts ${quote(model.classes[1])}, but "positive" in the data is ${quote(classes[1])}`,
      );
    }

    const { ids, strata } = dataset.samples.value;
    const raw = { samples: ids, features: dataset.features.value, matrix: dataset.matrix.value };
    const { scores, absent } = scoreSamples(model, raw, rows, catalogue);
    if (absent.length > 0) {
      note(
        `took as zero ${count(absent.length, "feature")} that the data lacks: ${listed(absent, 3)}`,
      );
    }

    const labels = labelsAt(dataset.labels, rows);
    const result = {
      auc: auc(scores, labels),
      ...Object.fromEntries(metrics.map(({ name, measure }) => [name, measure(scores, labels)])),
      features: model.signature.length,
    };
    const samples = rows.map((row, index) => ({
      sample: ids[row]!,
      label: classes[labels[index]!]!,
      positive: labels[index] === 1,
      score: scores[index]!,
    }));
    return {
      results: table([result]),
      samples: table(samples),
      strata: aucByStratum(scores, labels, strata && at(strata, rows)),
    };
  },
});
