import { requireColumn, type Table } from "@winnow/core/values/table";
import { notNumber, type Comparison } from "./comparison.ts";
import { emptyPlaces, noRowsAt } from "./empty.ts";
import { isAtLeast, isNumber } from "./figure.ts";
import type { Options } from "./options.ts";
import { labelsOf, rowsWhere, textColumns } from "./rows.ts";

export function compareBounds(table: Table, options: Options): Comparison[] {
  const { where, min, max, keys = textColumns(table) } = options;
  const column = options.column!;
  const rows = rowsWhere(table, where);
  for (const name of [column, ...keys]) requireColumn(table, name);

  let expected = `${min} to ${max}`;
  if (max === undefined) expected = `at least ${min}`;
  if (min === undefined) expected = `at most ${max}`;

  const comparisons = rows.map((row): Comparison => {
    const ours = row[column];
    const cell = { row: labelsOf(row, keys), column, expected };
    if (!isNumber(ours)) return { ...cell, state: "unknown", detail: notNumber(column, ours) };
    const holds = isAtLeast(ours, min ?? ours) && isAtLeast(max ?? ours, ours);
    const detail = `expected ${expected}, ours ${ours}`;
    return { ...cell, ours, state: holds ? "met" : "missed", detail };
  });
  return [...comparisons, ...emptyPlaces(options).map((at) => noRowsAt(at, column))];
}
