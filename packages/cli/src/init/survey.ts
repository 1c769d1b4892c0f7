/** What `winnow init` must settle about a cohort before it can write a workflow that runs. */
import { usageError } from "@winnow/core/errors";
import { Refusal } from "@winnow/core/refusal";
import { count, quote } from "@winnow/core/wording";
import { where } from "@winnow/numerics/matrix";
import type { Dataset } from "@winnow/steps/dataset/dataset";
import { classCounts } from "@winnow/steps/sampling/parts";
import { subjectColumns } from "@winnow/steps/sources/subjects";

/** Fewer cannot give a test sample and two inner folds. */
const FEWEST_UNITS = 4;

/** Whether samples are repeats of one subject is the user's to say, so a doubt is an error. */
export function requireNoSubjects(data: Dataset, except: readonly string[]): void {
  const suspects = subjectColumns(data, except);
  if (suspects.length === 0) return;
  const lines = suspects.map(
    ({ column, groups, evidence }) => `  ${quote(column)}: ${count(groups, "value")}; ${evidence}`,
  );
  throw usageError(
    "init",
    [
      `the ${count(data.labels.length, "sample")} may not be independent. ` +
        "These columns look like subjects, cages or families:",
      ...lines,
      "Samples of one subject on both sides of a split fake a signal. Give --group COLUMN to " +
        "keep them together, or --group none if they are independent.",
    ].join("\n"),
  );
}

/** A fifth, or a quarter where a fifth of a class would be less than one sample or group. */
export function testShareOf({ classes, labels, samples }: Dataset): number {
  const { groups } = samples.value;
  const unitsOf = (label: number) =>
    new Set(where(labels, (own) => own === label).map((row) => groups?.[row] ?? row)).size;
  const fewest = Math.min(unitsOf(0), unitsOf(1));
  if (fewest >= FEWEST_UNITS) return fewest >= 5 ? 0.2 : 0.25;
  throw new Refusal(
    `each class needs at least ${FEWEST_UNITS} independent ${groups ? "groups" : "samples"}, ` +
      `and the cohort has ${classCounts({ classes, labels, groups })}`,
  );
}

/** Samples with no reads at all have no log-ratios. */
export function emptySamples({ matrix, samples }: Dataset): string[] {
  const { starts } = matrix.value;
  return samples.value.ids.filter((_, row) => starts[row] === starts[row + 1]);
}
