/** A table with no rows vanishes from the stack, and would pass any test by leaving no trace. */
import type { Comparison } from "./comparison.ts";
import type { Options } from "./options.ts";
import type { Labels } from "./rows.ts";

/** The coordinates of each task whose table is empty, unless `where` rules that task out. */
export function emptyPlaces({ table, where }: Options): Labels[] {
  return table.items
    .filter(({ value }) => value.rows.length === 0)
    .map(({ at }) => at)
    .filter((at) =>
      Object.entries(where).every(([name, values]) => !(name in at) || values.includes(at[name]!)),
    );
}

export function noRowsAt(row: Labels, column: string): Comparison {
  return { row, column, state: "unknown", detail: "our table has no rows here" };
}
