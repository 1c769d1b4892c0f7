import { groupBy, type Cell, type Row, type Table } from "../values/table.ts";

export interface CellChange {
  /** The row's labels on the axes, and its number among those with the same labels, if many. */
  readonly at: Readonly<Record<string, string>>;
  readonly column: string;
  readonly before: Cell;
  readonly after: Cell;
}

export interface TableChanges {
  readonly addedColumns: readonly string[];
  readonly removedColumns: readonly string[];
  readonly addedRows: number;
  readonly removedRows: number;
  readonly changedCells: number;
  /** The first of them. */
  readonly cells: readonly CellChange[];
}

const MOST_CELLS = 1000;

/** Pairs rows by their labels on the axes, and then by order. */
export function tableChanges(before: Table, after: Table, axes: readonly string[]): TableChanges {
  const labelsOf = (row: Row) => Object.fromEntries(axes.map((axis) => [axis, String(row[axis])]));
  const idOf = (row: Row) => JSON.stringify(labelsOf(row));
  const earlier = new Map(groupBy(before.rows, labelsOf).map((rows) => [idOf(rows[0]), rows]));
  const columns = after.columns.filter((column) => before.columns.includes(column));
  const cells: CellChange[] = [];
  let changedCells = 0;
  let paired = 0;

  for (const rows of groupBy(after.rows, labelsOf)) {
    const partners = earlier.get(idOf(rows[0])) ?? [];
    for (const [index, row] of rows.slice(0, partners.length).entries()) {
      paired++;
      for (const column of columns) {
        const [old, now] = [partners[index]![column] ?? null, row[column] ?? null];
        if (old === now || Object.is(old, now) || ++changedCells > MOST_CELLS) continue;
        const at = rows.length > 1 ? { ...labelsOf(row), row: String(index + 1) } : labelsOf(row);
        cells.push({ at, column, before: old, after: now });
      }
    }
  }

  return {
    addedColumns: after.columns.filter((column) => !columns.includes(column)),
    removedColumns: before.columns.filter((column) => !columns.includes(column)),
    addedRows: after.rows.length - paired,
    removedRows: before.rows.length - paired,
    changedCells,
    cells,
  };
}
