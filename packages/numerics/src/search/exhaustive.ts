/** Every subset in turn, for spaces small enough to need no search. */
import { range, type Indices } from "../matrix.ts";

/** How many subsets have from `smallest` to `largest` members. Past 2^53 it is approximate. */
export function countSubsets(features: number, smallest: number, largest: number): number {
  let total = 0;
  for (let size = smallest; size <= Math.min(largest, features) && total < Infinity; size++) {
    let ways = 1;
    for (let i = 0; i < Math.min(size, features - size); i++) {
      ways = (ways * (features - i)) / (i + 1);
    }
    total += ways;
  }
  return total;
}

/** The smaller first, and within a size in the order of their columns. */
export function* allSubsets(
  features: number,
  smallest: number,
  largest: number,
): Generator<Indices> {
  for (let size = smallest; size <= Math.min(largest, features); size++) {
    const columns = range(size);
    for (;;) {
      yield [...columns];
      const movable = columns.findLastIndex((column, i) => column < features - size + i);
      if (movable < 0) break;
      columns[movable]!++;
      for (let i = movable + 1; i < size; i++) columns[i] = columns[i - 1]! + 1;
    }
  }
}
