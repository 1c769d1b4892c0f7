import jStat from "jstat";
import { mean, standardDeviation } from "./statistics.ts";

/**
 * 95% limits for the mean of two or more values, by Student's t.
 *
 * Scores from resampled splits of one cohort share training samples, so their mean is less certain
 * than 1/n of their variance. Nadeau and Bengio (2003) add `testPerTrain`, the ratio of the two
 * parts' sizes, to 1/n.
 */
export function meanInterval(values: readonly number[], testPerTrain = 0): [number, number] {
  const error = standardDeviation(values) * Math.sqrt(1 / values.length + testPerTrain);
  const margin = jStat.studentt.inv(0.975, values.length - 1) * error;
  return [mean(values) - margin, mean(values) + margin];
}
