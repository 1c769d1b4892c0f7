import { option } from "@winnow/core/definition/option";
import { count } from "@winnow/core/wording";
import { where } from "@winnow/numerics/matrix";
import { profileOf } from "@winnow/numerics/preparation/profile";
import { defineSelector } from "./define.ts";

export const filter = defineSelector({
  name: "filter",
  doc: "Drops features that are constant among the training samples, or below any of the limits.",
  options: {
    prevalence: option
      .number("The least share of samples in which a feature is not zero.", { min: 0, max: 1 })
      .default(0),
    abundance: option.number("The least mean value.").optional(),
    variance: option.number("The variance to exceed.", { min: 0 }).default(0),
  },
  select(data, { prevalence, abundance = -Infinity, variance }, { note }) {
    const { ids } = data.features;
    const { samples, present, mean, squares } = profileOf(data.rows(), ids.length);
    const kept = where(
      ids,
      (_, j) =>
        present[j]! / samples >= prevalence &&
        mean[j]! >= abundance &&
        squares[j]! / samples > variance,
    );
    if (kept.length < ids.length) {
      note(
        `dropped ${count(ids.length - kept.length, "feature")} of ${ids.length} as constant or rare`,
      );
    }
    return kept;
  },
});
