/** For models that scale their own inputs, so that no unit of measurement changes their fit. */
import { dot, rowsOf, type Matrix } from "../matrix.ts";
import type { Linear } from "../models/linear.ts";
import { profileOf, type Profile } from "./profile.ts";
import { rescale, type Scaling } from "./scaling.ts";

/** A scaled copy of the samples, and the scaling that later samples need. */
export function scaledBy(method: (profile: Profile) => Scaling, x: Matrix): [Matrix, Scaling] {
  const scaling = method(profileOf(rowsOf(x), x.columns));
  const scaled = { ...x, values: x.values.slice() };
  for (const sample of rowsOf(scaled)) rescale(sample, scaling);
  return [scaled, scaling];
}

/** A linear model of scaled samples, as one of the samples as they were. */
export function unscaled(model: Linear, { centre, factor }: Scaling): Linear {
  const weights = model.weights.map((weight, j) => weight * factor[j]!);
  return { weights, intercept: model.intercept - dot(weights, centre) };
}
