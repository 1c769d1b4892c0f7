import type { Labels } from "../matrix.ts";

/** Statistics of each feature over some samples. */
export interface Profile {
  readonly samples: number;
  readonly mean: Float64Array;
  /** The sum of squared deviations from the mean. */
  readonly squares: Float64Array;
  readonly min: Float64Array;
  readonly max: Float64Array;
  /** How many samples are not zero. */
  readonly present: Float64Array;
}

/** Takes samples one at a time, so that a wide table never needs to be dense (Welford's method). */
class Accumulator implements Profile {
  samples = 0;
  readonly mean: Float64Array;
  readonly squares: Float64Array;
  readonly min: Float64Array;
  readonly max: Float64Array;
  readonly present: Float64Array;

  constructor(features: number) {
    this.mean = new Float64Array(features);
    this.squares = new Float64Array(features);
    this.min = new Float64Array(features).fill(Infinity);
    this.max = new Float64Array(features).fill(-Infinity);
    this.present = new Float64Array(features);
  }

  add(sample: Float64Array): void {
    const { mean, squares, min, max, present } = this;
    const weight = 1 / ++this.samples;
    for (let j = 0; j < sample.length; j++) {
      const value = sample[j]!;
      const deviation = value - mean[j]!;
      mean[j]! += deviation * weight;
      squares[j]! += deviation * (value - mean[j]!);
      if (value < min[j]!) min[j] = value;
      if (value > max[j]!) max[j] = value;
      if (value !== 0) present[j]!++;
    }
  }
}

export function profileOf(samples: Iterable<Float64Array>, features: number): Profile {
  const profile = new Accumulator(features);
  for (const sample of samples) profile.add(sample);
  return profile;
}

export type ClassProfiles = readonly [negative: Profile, positive: Profile];

export function classProfilesOf(
  samples: Iterable<Float64Array>,
  labels: Labels,
  features: number,
): ClassProfiles {
  const profiles = [new Accumulator(features), new Accumulator(features)] as const;
  let index = 0;
  for (const sample of samples) profiles[labels[index++] ? 1 : 0].add(sample);
  return profiles;
}
