import { range } from "./matrix.ts";

/** Sorts items into lists with equal keys, in order of first appearance. Other packages use core's. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[][] {
  const lists = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const known = lists.get(key);
    if (known) known.push(item);
    else lists.set(key, [item]);
  }
  return [...lists.values()];
}

/** The positions of each group's members. Without groups, each sample is on its own. */
export function membersOf(groups: readonly string[] | null, samples: number): number[][] {
  if (!groups) return range(samples).map((sample) => [sample]);
  return groupBy(range(samples), (sample) => groups[sample]!);
}
