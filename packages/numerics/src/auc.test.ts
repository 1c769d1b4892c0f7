import fc from "fast-check";
import { expect, test } from "vitest";
import { auc } from "./auc.ts";
import { areas } from "./fixtures/metrics.json";

const areaOf = (scores, labels) => auc(Float64Array.from(scores), Uint8Array.from(labels));

test("matches scikit-learn, from no ties to all tied", () => {
  for (const { scores, y, auc: expected } of areas) {
    expect(areaOf(scores, y)).toBeCloseTo(expected, 12);
  }
});

test.each([
  ["extreme", fc.oneof(fc.constantFrom(-Infinity, -0, 0, 1, Infinity), fc.double({ noNaN: true }))],
  ["evenly spread", fc.integer({ min: -300, max: 300 }).map((value) => value / 7)],
  ["much tied", fc.nat(1)],
  ["subnormal", fc.nat(50).map((value) => value * Number.MIN_VALUE)],
])("is the share of pairs that the positive wins, with %s scores", (_, score) => {
  const scores = fc.array(score, { minLength: 1, maxLength: 150, size: "max" });
  const property = fc.property(scores, scores, (negatives, positives) => {
    const pairs = positives.flatMap((p) => negatives.map((n) => (p === n ? 0.5 : Number(p > n))));
    const labels = [...negatives.map(() => 0), ...positives.map(() => 1)];
    const wins = pairs.reduce((a, b) => a + b);
    expect(areaOf([...negatives, ...positives], labels)).toBe(wins / pairs.length);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("is right where one score crowds out the rest, and after a longer call", () => {
  const labels = Array.from({ length: 1000 }, (_, i) => i % 2);
  expect(
    areaOf(
      labels.map((_, i) => (i < 999 ? i : 1e12)),
      labels,
    ),
  ).toBe(0.501);
  expect(areaOf([3, 1, 2], [1, 0, 1])).toBe(1);
});

test("refuses scores and labels that differ in number", () => {
  expect(() => areaOf([1, 2, 3], [0, 1])).toThrow("3 scores and 2 labels");
});

test("is NaN without both classes", () => {
  expect(areaOf([1, 2], [1, 1])).toBeNaN();
  expect(areaOf([1, 2], [0, 0])).toBeNaN();
});

test("is NaN if any score is", () => {
  expect(areaOf([0, 1, NaN], [0, 1, 1])).toBeNaN();
  expect(areaOf([NaN, 0, 1], [0, 0, 1])).toBeNaN();
});
