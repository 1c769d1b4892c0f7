import { expect, test } from "vitest";
import { dot, rowOf, rowsOf, zeros } from "./matrix.ts";
import { productsWith } from "./products.ts";
import { Random } from "./random.ts";

const random = new Random("products");

function drawn(rows, columns) {
  const x = zeros(rows, columns);
  x.values.set(x.values.map(() => random.normal()));
  return x;
}

test("gives the plain dot products, while matrices of other shapes take turns", () => {
  const shapes = [drawn(1, 1), drawn(16, 16), drawn(33, 17), drawn(700, 31), drawn(5, 3)];
  const multipliers = shapes.map(productsWith);
  for (let round = 0; round < 2; round++) {
    for (const [index, x] of shapes.entries()) {
      const { values: vector } = drawn(1, x.columns);
      const plain = Array.from(rowsOf(x), (row) => expect.closeTo(dot(row, vector), 4));
      expect([...multipliers[index](vector)]).toEqual(plain);
    }
  }
});

test("equal samples tie exactly, whichever lanes they have", () => {
  const x = drawn(37, 9);
  for (const row of rowsOf(x)) row.set(rowOf(x, 0));
  expect(new Set(productsWith(x)(drawn(1, 9).values)).size).toBe(1);
});
