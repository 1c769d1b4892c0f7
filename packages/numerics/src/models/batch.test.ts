import { expect, test } from "vitest";
import { range } from "../matrix.ts";
import { Batches } from "./batch.ts";

function sizesOf(rows, columns, repeats, subsets) {
  const folds = range(repeats).map(() => ({ training: [], test: range(rows) }));
  const batches = new Batches(undefined, { rows, columns }, undefined, folds);
  const sizes = [];
  const yielded = batches.each(subsets, (batch) => (sizes.push(batch.length), batch));
  expect([...yielded]).toEqual(subsets);
  return sizes;
}

const subsetsOf = (count, size) => range(count).map((i) => range(size).map((j) => i + j));

test("batches keep the subsets' order, and are smaller where memory would grow", () => {
  expect(sizesOf(1024, 700, 1, subsetsOf(600, 64))).toEqual([512, 88]);
  expect(sizesOf(1024, 50_000, 1, subsetsOf(300, 64))).toEqual([128, 128, 44]);
  expect(sizesOf(1024, 700, 32, subsetsOf(300, 1))).toEqual([256, 44]);
  expect(sizesOf(1024, 50_000, 1, subsetsOf(2, 9000))).toEqual([1, 1]);
});
