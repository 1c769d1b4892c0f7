import { option } from "@winnow/core/definition/option";
import { profileOf } from "@winnow/numerics/preparation/profile";
import { minMax, rescale, zScore } from "@winnow/numerics/preparation/scaling";
import { featuresScaledBy } from "../dataset/components.ts";
import { defineLearned } from "./define.ts";

export const scale = defineLearned({
  name: "scale",
  doc: "Scales each feature by its spread among the training samples.",
  options: {
    method: option.choice("To the range 0 to 1, or to mean 0 and variance 1.", [
      "minmax",
      "zscore",
    ]),
  },
  fit(data, { method }) {
    const profile = profileOf(data.rows(), data.features.ids.length);
    return method === "minmax" ? minMax(profile) : zScore(profile);
  },
  replay: (scaling, features) => ({
    features: featuresScaledBy(features, scaling.factor),
    apply: (sample) => rescale(sample, scaling),
  }),
});
