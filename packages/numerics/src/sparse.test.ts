import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "./matrix.ts";
import { compress, expandInto, fromSparseRows, sparseRowOf, transpose } from "./sparse.ts";

const cell = fc.constantFrom(0, 0, 0, 1, -2.5, 1e-300, 2 ** 53);
const tables = fc.nat(8).chain((columns) =>
  fc.record({
    columns: fc.constant(columns),
    rows: fc.array(fc.array(cell, { minLength: columns, maxLength: columns })),
  }),
);

const sparseOf = (rows, columns) => fromSparseRows(rows.map(compress), columns);

test("rows come back as they went in, and no zero is stored", () => {
  const property = fc.property(tables, ({ rows, columns }) => {
    const matrix = sparseOf(rows, columns);
    const reused = new Float64Array(columns).fill(9);
    expect(rows.map((_, i) => [...expandInto(reused, sparseRowOf(matrix, i))])).toEqual(rows);
    expect(matrix.values).not.toContain(0);
  });
  fc.assert(property, { seed: 1 });
});

test("transposing equals compressing the dense transpose", () => {
  const property = fc.property(tables, ({ rows, columns }) => {
    const flipped = range(columns).map((j) => rows.map((row) => row[j]));
    expect(transpose(sparseOf(rows, columns))).toEqual(sparseOf(flipped, rows.length));
  });
  fc.assert(property, { seed: 1 });
});
