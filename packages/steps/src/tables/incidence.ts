import { defineStep } from "@winnow/core/definition/definition";
import { option } from "@winnow/core/definition/option";
import { table, tableType, type Row } from "@winnow/core/values/table";
import { outline } from "../dataset/outline.ts";

export const incidence = defineStep({
  name: "incidence",
  doc:
    "Tabulates selections, with a row for each feature and a column for each selection, such as " +
    "`run=3`: 1 where it was selected, and 0 where not.",
  options: {
    data: option.gathered("The selected datasets, gathered with `over`.", outline),
    among: option
      .input("A dataset whose features get a row even if never selected.", outline)
      .optional(),
  },
  outputs: { table: tableType },
  run({ data: { axes, items }, among }) {
    const selections = items.map(({ at, value }) => ({
      name: axes.map((axis) => `${axis}=${at[axis]}`).join(",") || "selected",
      ids: new Set(value.features.ids),
    }));
    const features = new Set(
      [among?.features.ids ?? [], ...selections.map(({ ids }) => [...ids])].flat(),
    );
    const rows = Array.from(features, (feature): Row => ({
      feature,
      ...Object.fromEntries(selections.map(({ name, ids }) => [name, Number(ids.has(feature))])),
    }));
    return { table: table(rows, ["feature", ...selections.map(({ name }) => name)]) };
  },
});
