import { dot, rowsOf, type Matrix } from "../matrix.ts";
import { profileOf } from "../preparation/profile.ts";
import { rescale, zScore } from "../preparation/scaling.ts";
import type { Linear } from "./linear.ts";

/**
 * A prior SD of about 0.16 on each log-odds per SD of a feature. It is a constant, so that it
 * holds a small cohort firmly and fades as samples are added.
 */
export const DEFAULT_RIDGE = 40;

/** A copy with each column at mean 0 and variance 1, and the way back for a model fitted to it. */
export function standardised(original: Matrix) {
  const x = { ...original, values: original.values.slice() };
  const scaling = zScore(profileOf(rowsOf(x), x.columns));
  for (const sample of rowsOf(x)) rescale(sample, scaling);

  function inOriginalUnits(fit: Linear): Linear {
    const weights = fit.weights.map((weight, j) => weight * scaling.factor[j]!);
    return { weights, intercept: fit.intercept - dot(weights, scaling.centre) };
  }
  return { x, inOriginalUnits };
}
