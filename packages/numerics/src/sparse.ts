/** A matrix that stores only what is not zero, row after row. Count tables are mostly zeros. */
export interface SparseMatrix {
  readonly columns: number;
  /** Row `i` is the entries from `starts[i]` up to `starts[i + 1]`, by ascending column. */
  readonly starts: Uint32Array;
  readonly indices: Uint32Array;
  readonly values: Float64Array;
}

export interface SparseRow {
  readonly indices: Uint32Array;
  readonly values: Float64Array;
}

export function compress(dense: ArrayLike<number>): SparseRow {
  const indices: number[] = [];
  for (let index = 0; index < dense.length; index++) if (dense[index] !== 0) indices.push(index);
  return {
    indices: Uint32Array.from(indices),
    values: Float64Array.from(indices, (i) => dense[i]!),
  };
}

export function fromSparseRows(rows: readonly SparseRow[], columns: number): SparseMatrix {
  const starts = new Uint32Array(rows.length + 1);
  for (const [index, row] of rows.entries()) starts[index + 1] = starts[index]! + row.values.length;
  const indices = new Uint32Array(starts.at(-1)!);
  const values = new Float64Array(indices.length);
  for (const [index, row] of rows.entries()) {
    indices.set(row.indices, starts[index]);
    values.set(row.values, starts[index]);
  }
  return { columns, starts, indices, values };
}

/** A view of one row, not a copy. */
export function sparseRowOf({ starts, indices, values }: SparseMatrix, row: number): SparseRow {
  const [start, end] = [starts[row], starts[row + 1]];
  return { indices: indices.subarray(start, end), values: values.subarray(start, end) };
}

export function sparseRowsOf(matrix: SparseMatrix): SparseRow[] {
  return Array.from({ length: matrix.starts.length - 1 }, (_, row) => sparseRowOf(matrix, row));
}

export function isEmptyRow({ starts }: SparseMatrix, row: number): boolean {
  return starts[row] === starts[row + 1];
}

export function expandInto(dense: Float64Array, { indices, values }: SparseRow): Float64Array {
  dense.fill(0);
  for (let i = 0; i < indices.length; i++) dense[indices[i]!] = values[i]!;
  return dense;
}

export function transpose(matrix: SparseMatrix): SparseMatrix {
  const rows = matrix.starts.length - 1;
  const starts = new Uint32Array(matrix.columns + 1);
  for (const column of matrix.indices) starts[column + 1]!++;
  for (let column = 0; column < matrix.columns; column++) starts[column + 1]! += starts[column]!;

  const next = starts.slice();
  const indices = new Uint32Array(matrix.indices.length);
  const values = new Float64Array(indices.length);
  for (let row = 0; row < rows; row++) {
    for (let entry = matrix.starts[row]!; entry < matrix.starts[row + 1]!; entry++) {
      const target = next[matrix.indices[entry]!]!++;
      indices[target] = row;
      values[target] = matrix.values[entry]!;
    }
  }
  return { columns: rows, starts, indices, values };
}
