import { option } from "@winnow/core/definition/option";
import { Refusal } from "@winnow/core/refusal";
import { range, where, type Division, type Labels } from "@winnow/numerics/matrix";
import { fitLasso, tuneLasso } from "@winnow/numerics/models/lasso";
import { margin } from "@winnow/numerics/models/linear";
import type { Random } from "@winnow/numerics/random";
import { drawParts, equalShares } from "../sampling/parts.ts";
import { defineModel, type Design } from "./learner.ts";

export const lasso = defineModel({
  name: "lasso",
  doc:
    "Logistic regression on standardised features with a lasso or elastic-net penalty " +
    "(Friedman et al. 2010). Only features with a weight count as selected. Its score is the log-odds.",
  options: {
    l1: option
      .number("The lasso's share of the penalty: glmnet's `alpha`.", { above: 0, max: 1 })
      .default(1),
    penalty: option
      .number("glmnet's `lambda`. By default, the one with the least loss on inner folds.", {
        above: 0,
      })
      .optional(),
    folds: option
      .integer("The most inner folds: stratified, with groups kept whole.", { min: 2 })
      .default(5),
  },
  random: true,
  sparse: true,
  fit: (x, y, { l1, penalty, folds }, random, design) =>
    fitLasso(x, y, l1, penalty ?? tuneLasso(x, y, l1, tuningFolds(y, design, folds, random))),
  score: margin,
  scale: "log-odds",
  weights: ({ weights }) => weights,
});

/** A small class gets fewer folds, since each must hold some of it. */
function tuningFolds(labels: Labels, design: Design, most: number, random: Random): Division[] {
  const { groups, strata } = design;
  const unitsOf = (label: number) =>
    new Set(where(labels, (own) => own === label).map((row) => groups?.[row] ?? row)).size;
  const folds = Math.min(most, unitsOf(0), unitsOf(1));
  if (folds < 2) {
    const unit = groups ? "group" : "sample";
    throw new Refusal(`lasso cannot tune itself with one ${unit} in a class; give it a "penalty"`);
  }
  const data = { classes: ["negative", "positive"], labels, groups, strata } as const;
  const parts = drawParts(data, equalShares(folds), random);
  return range(folds).map((fold) => ({
    training: where(parts, (part) => part !== fold),
    test: where(parts, (part) => part === fold),
  }));
}
