import { expect, test } from "vitest";
import { intervals } from "./fixtures/metrics.json";
import { meanInterval } from "./interval.ts";

test("matches SciPy, with and without the correction for resampling", () => {
  for (const { values, testPerTrain, limits } of intervals) {
    const expected = limits.map((limit) => expect.closeTo(limit, 6));
    expect(meanInterval(values, testPerTrain)).toEqual(expected);
  }
});

test("has no width where the values agree", () => {
  expect(meanInterval([1, 1, 1], 0.2)).toEqual([1, 1]);
});
