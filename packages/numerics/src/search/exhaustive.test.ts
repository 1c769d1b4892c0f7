import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../matrix.ts";
import { allSubsets, countSubsets } from "./exhaustive.ts";

test("lists and counts the same subsets as bit masks do, each once and the smaller first", () => {
  const size = fc.integer({ min: 1, max: 9 });
  const property = fc.property(size, size, size, (features, smallest, largest) => {
    const expected = range(2 ** features)
      .map((mask) => range(features).filter((bit) => mask & (1 << bit)))
      .filter(({ length }) => length >= smallest && length <= largest)
      .map(String)
      .toSorted((a, b) => a.length - b.length || (a < b ? -1 : 1));
    expect(Array.from(allSubsets(features, smallest, largest), String)).toEqual(expected);
    expect(countSubsets(features, smallest, largest)).toBe(expected.length);
  });
  fc.assert(property, { seed: 1 });
});

test("counts large spaces without listing them", () => {
  expect(countSubsets(37, 3, 3)).toBe(7770);
  expect(countSubsets(50_000, 49_999, 49_999)).toBe(50_000);
  expect(countSubsets(50_000, 1, 50_000)).toBe(Infinity);
});
