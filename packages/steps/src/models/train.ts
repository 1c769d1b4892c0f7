import { defineStep } from "@winnow/core/definition/definition";
import { option } from "@winnow/core/definition/option";
import { table, tableWith } from "@winnow/core/values/table";
import { training } from "../dataset/training.ts";
import { modelKind } from "./learner.ts";
import { modelType } from "./model.ts";

export const train = defineStep({
  name: "train",
  doc: "Fits a model to the training samples. The model keeps the data's recipe.",
  options: {
    data: option.input("The dataset.", training),
    model: option.part("What to fit.", modelKind).default("ridge"),
  },
  outputs: { model: modelType, weights: tableWith("feature", "weight") },
  run({ data, model }) {
    const { entry, weights, sparse } = model.fit(data.matrix(), data.labels, undefined, data);
    const rows = data.features.ids.map((feature, j) => ({ feature, weight: weights?.[j] ?? null }));
    const used = sparse ? rows.filter(({ weight }) => weight !== 0) : rows;
    return {
      model: { ...data.finish(entry()), signature: used.map(({ feature }) => feature) },
      weights: table(used, ["feature", "weight"]),
    };
  },
});
