/** Whether samples that are being scored are, or are akin to, samples that were seen. */
import { count, listed } from "@winnow/core/wording";
import { sparseRowOf } from "@winnow/numerics/sparse";
import type { SampleSet } from "./evidence.ts";

type Test = (row: number) => boolean;

/** Fewer shared values than this could be in proportion by chance. */
const LEAST_SHARED_VALUES = 8;
/** Allows for shares that were saved with three significant digits. */
const ROUNDING = 0.01;

/** Describes the scored samples that were seen, if any were. */
export function overlap(seen: SampleSet, scored: SampleSet): string | undefined {
  const relations = [
    ["", sameId],
    ["samples with the very values of ", sameValues],
    ["another export of ", sameProportions],
    ["the groups of ", sameGroup],
  ] as const;
  for (const [relation, makeTest] of relations) {
    const met = [...scored.rows].filter(makeTest(seen, scored));
    const names = met.map((row) => scored.samples.value.ids[row]!);
    if (met.length > 0)
      return `${relation}${count(met.length, "test sample")} (${listed(names, 3)})`;
  }
  return undefined;
}

function sameId(seen: SampleSet, scored: SampleSet): Test {
  const [known, own] = [seen.samples.value, scored.samples.value];
  const ids = new Set(Array.from(seen.rows, (row) => known.sources[row]! + known.ids[row]));
  return (row) => ids.has(own.sources[row]! + own.ids[row]);
}

/** Within one source, two samples may well have equal values. */
function sameValues(seen: SampleSet, scored: SampleSet): Test {
  const [known, own] = [seen.samples.value, scored.samples.value];
  const sources = new Map<string, Set<string>>();
  for (const row of seen.rows) {
    const fingerprint = known.fingerprints[row]!;
    sources.set(
      fingerprint,
      (sources.get(fingerprint) ?? new Set<string>()).add(known.sources[row]!),
    );
  }
  return (row) =>
    [...(sources.get(own.fingerprints[row]!) ?? [])].some((source) => source !== own.sources[row]);
}

/** One sample in two tables, one of which was filtered or turned into shares. */
function sameProportions(seen: SampleSet, scored: SampleSet): Test {
  const rowOf = new Map(Array.from(seen.rows, (row) => [seen.samples.value.ids[row]!, row]));
  return (row) => {
    const namesake = rowOf.get(scored.samples.value.ids[row]!);
    if (namesake === undefined) return false;
    const known = valuesOf(seen, namesake);
    const ratios = [...valuesOf(scored, row)]
      .filter(([feature]) => known.has(feature))
      .map(([feature, value]) => value / known.get(feature)!);
    return (
      ratios.length >= LEAST_SHARED_VALUES &&
      ratios.every((ratio) => Math.abs(ratio / ratios[0]! - 1) <= ROUNDING)
    );
  };
}

/** A sample's values that are not zero, by feature. */
function valuesOf({ matrix, features }: SampleSet, row: number): Map<string, number> {
  const { indices, values } = sparseRowOf(matrix.value, row);
  return new Map(Array.from(indices, (column, i) => [features.value.ids[column]!, values[i]!]));
}

/**
 * Groups are comparable within a source, and between tables that hold different samples of one
 * metadata file. Two tables with the same ids and metadata may still be unrelated cohorts.
 */
function sameGroup(seen: SampleSet, scored: SampleSet): Test {
  const [known, own] = [seen.samples.value, scored.samples.value];
  if (!known.groups || !own.groups) return () => false;
  const groups = new Set(Array.from(seen.rows, (row) => known.groups![row]));
  const inSource = new Set(
    Array.from(seen.rows, (row) => known.sources[row]! + known.groups![row]),
  );
  const ids = new Set(known.ids);
  const shareRoster = known.roster !== undefined && known.roster === own.roster;
  return (row) =>
    inSource.has(own.sources[row]! + own.groups![row]) ||
    (shareRoster && !ids.has(own.ids[row]!) && groups.has(own.groups![row]));
}
