import { groupBy, requireColumn, type Row, type Table } from "@winnow/core/values/table";
import { notNumber, type Comparison } from "./comparison.ts";
import { emptyPlaces, noRowsAt } from "./empty.ts";
import { isNumber } from "./figure.ts";
import type { Options } from "./options.ts";
import { labelsOf, matches, rowsWhere } from "./rows.ts";

/** Looks for each value in each group of rows. Our figure is its rank there, or "absent". */
export function compareMembers(table: Table, options: Options): Comparison[] {
  const { where, top, by, contains = [] } = options;
  const column = options.column!;
  const keys = options.keys ?? options.table.axes;
  const rows = rowsWhere(table, where);
  for (const name of [column, by ?? column, ...keys]) requireColumn(table, name);
  const expected = top === undefined ? "present" : `in the top ${top}`;

  function rankOf(group: readonly Row[], value: string): number | undefined {
    const found = group.filter((row) => matches(row[column], value));
    if (found.length === 0) return undefined;
    if (by === undefined) return group.indexOf(found[0]!) + 1;
    // Tied rows share the worst of their ranks, or a table of equal scores would pass any test.
    const best = found.reduce((most, row) => Math.max(most, row[by] as number), -Infinity);
    return group.filter((row) => (row[by] as number) >= best).length;
  }

  // An empty table is a group that lacks the values, if its coordinates say which group.
  const places = emptyPlaces(options);
  const isPlaced = keys.every((key) => options.table.axes.includes(key));
  const empty: readonly Row[] = isPlaced ? places : [];

  const groups = groupBy([...rows, ...empty], (row) => labelsOf(row, keys));
  const comparisons = groups.flatMap((members) => {
    const group = members.filter((row) => !empty.includes(row));
    const unranked = by === undefined ? undefined : group.find((row) => !isNumber(row[by]));

    return contains.map((value): Comparison => {
      const row = { ...labelsOf(members[0], keys), [column]: value };
      const cell = { row, column: "rank", expected };
      if (unranked) return { ...cell, state: "unknown", detail: notNumber(by!, unranked[by!]) };
      const rank = rankOf(group, value);
      return {
        ...cell,
        state: rank !== undefined && rank <= (top ?? Infinity) ? "met" : "missed",
        ours: rank ?? "absent",
        detail: `expected ${expected}, ours ${rank ? `ranks ${rank} of ${group.length}` : "is absent"}`,
      };
    });
  });
  return isPlaced ? comparisons : [...comparisons, ...places.map((at) => noRowsAt(at, "rank"))];
}
