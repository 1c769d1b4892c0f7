import { range, type Labels } from "./matrix.ts";
import { quantile, mean } from "./statistics.ts";

export type Bin = {
  /** The mean probability that was given to the bin's samples. */
  readonly predicted: number;
  /** The share of them that are positive. */
  readonly observed: number;
  readonly n: number;
};

/** Bins between quantiles, as in scikit-learn's `calibration_curve`. Ties share a bin. */
export function calibration(probabilities: Float64Array, labels: Labels, bins: number): Bin[] {
  const sorted = probabilities.toSorted();
  const edges = range(bins - 1).map((edge) => quantile(sorted, (edge + 1) / bins));
  const members = range(bins).map((): number[] => []);
  for (const [sample, probability] of probabilities.entries()) {
    members[edges.filter((edge) => edge < probability).length]!.push(sample);
  }
  return members
    .filter(({ length }) => length > 0)
    .map((samples) => ({
      predicted: mean(samples.map((sample) => probabilities[sample]!)),
      observed: mean(samples.map((sample) => labels[sample]!)),
      n: samples.length,
    }));
}
