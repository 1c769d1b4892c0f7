import { defineStep } from "@winnow/core/definition/definition";
import { option } from "@winnow/core/definition/option";
import { labelsAt } from "@winnow/numerics/matrix";
import { permuteLabels } from "@winnow/numerics/permutation";
import { Random } from "@winnow/numerics/random";
import { at, datasetType, Role, rowsWith } from "../dataset/dataset.ts";
import { whole } from "../dataset/whole.ts";

export const shuffle = defineStep({
  name: "shuffle",
  doc:
    "Shuffles the labels, to see what a pipeline finds in no signal. Groups of equal size swap " +
    "their labels, which are then permuted within each. No label crosses a split.",
  options: { data: option.input("The cohort.", whole) },
  outputs: { data: datasetType },
  random: true,
  run({ data }, { seed }) {
    const { groups } = data.samples.value;
    const labels = data.labels.slice();
    for (const role of data.roles ? [Role.training, Role.test] : [Role.training]) {
      const rows = rowsWith(data, role);
      const random = new Random(seed, role);
      const permuted = permuteLabels(labelsAt(labels, rows), groups && at(groups, rows), random);
      for (const [index, row] of rows.entries()) labels[row] = permuted[index]!;
    }
    return { data: { ...data, labels } };
  },
});
