import { option } from "@winnow/core/definition/option";
import { margin } from "@winnow/numerics/models/linear";
import { fitLogistic } from "@winnow/numerics/models/logistic";
import { DEFAULT_RIDGE, standardised } from "@winnow/numerics/models/standardised";
import { defineModel } from "./learner.ts";

export const ridge = defineModel({
  name: "ridge",
  doc:
    "Logistic regression on standardised features with a strong ridge penalty, which suits " +
    "features that a search has picked among many. Its score is the log-odds.",
  options: {
    ridge: option
      .number("Adds this times half the squared standardised weights to the summed loss.", {
        above: 0,
      })
      .default(DEFAULT_RIDGE),
  },
  fit(original, y, options) {
    const { x, inOriginalUnits } = standardised(original);
    return inOriginalUnits(fitLogistic(x, y, options.ridge));
  },
  score: margin,
  scale: "log-odds",
  weights: ({ weights }) => weights,
});
