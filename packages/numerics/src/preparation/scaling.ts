import type { Profile } from "./profile.ts";

/** Feature `j` becomes `(value - centre[j]) * factor[j]`. */
export interface Scaling {
  readonly centre: Float64Array;
  readonly factor: Float64Array;
}

/** A spread this small beside the values themselves is rounding error: the feature is constant. */
export const ROUNDING = 1e-13;

function scalingOf(centre: Float64Array, spread: Float64Array): Scaling {
  const factor = spread.map((value, j) =>
    value > ROUNDING * Math.abs(centre[j]!) ? 1 / value : 1,
  );
  return { centre, factor };
}

export function minMax({ min, max }: Profile): Scaling {
  const spread = max.map((value, j) => value - min[j]!);
  return scalingOf(min, spread);
}

/** With n in the denominator of the variance, as in scikit-learn. */
export function zScore({ mean, squares, samples }: Profile): Scaling {
  const spread = squares.map((value) => Math.sqrt(value / samples));
  return scalingOf(mean, spread);
}

export function rescale(sample: Float64Array, { centre, factor }: Scaling): Float64Array {
  for (let j = 0; j < sample.length; j++) sample[j] = (sample[j]! - centre[j]!) * factor[j]!;
  return sample;
}
