import fc from "fast-check";
import { expect, test } from "vitest";
import { auc } from "./auc.ts";
import cases from "./fixtures/partial-auc.json";
import { partialAuc, standardised } from "./partial-auc.ts";

const areaOf = (scores, labels, limit) =>
  partialAuc(Float64Array.from(scores), Uint8Array.from(labels), limit);

/** Walks the ROC curve from the top score down, one trapezium for each distinct score. */
function plainArea(scores, labels, limit) {
  const rate = (label, least) =>
    scores.filter((score, i) => labels[i] === label && score >= least).length /
    labels.filter((own) => own === label).length;
  let [x, y, area] = [0, 0, 0];
  for (const score of [...new Set<number>(scores)].toSorted((a, b) => b - a)) {
    const [nextX, nextY] = [rate(0, score), rate(1, score)];
    const width = Math.min(nextX, limit) - x;
    if (width > 0) area += width * (y + ((nextY - y) * width) / (nextX - x) / 2);
    [x, y] = [nextX, nextY];
  }
  return area;
}

test("matches scikit-learn, from no ties to all tied", () => {
  for (const { scores, labels, limits, mcclish } of cases) {
    for (const [index, limit] of limits.entries()) {
      expect(standardised(areaOf(scores, labels, limit), limit)).toBeCloseTo(mcclish[index], 12);
    }
  }
});

test("is the area under the curve as drawn, and the whole AUC at a limit of 1", () => {
  const score = fc.oneof(fc.nat(3), fc.nat(200), fc.constantFrom(-Infinity, -0, Infinity));
  const samples = fc.array(fc.tuple(score, fc.nat(1)), {
    minLength: 2,
    maxLength: 80,
    size: "max",
  });
  const property = fc.property(samples, fc.integer({ min: 1, max: 100 }), (pairs, percent) => {
    const scores = pairs.map(([own]) => own);
    const labels = pairs.map(([, label], i) => (i < 2 ? i : label));
    const limit = percent / 100;
    expect(areaOf(scores, labels, limit)).toBeCloseTo(plainArea(scores, labels, limit), 12);
    const whole = auc(Float64Array.from(scores), Uint8Array.from(labels));
    expect(areaOf(scores, labels, 1)).toBeCloseTo(whole, 12);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("is the limit when perfect, and NaN without both classes or with a NaN", () => {
  expect(areaOf([3, 1, 2, 4], [1, 0, 0, 1], 0.05)).toBeCloseTo(0.05, 15);
  expect(areaOf([1, 2], [1, 1], 0.1)).toBeNaN();
  expect(areaOf([1, 2], [0, 0], 0.1)).toBeNaN();
  expect(areaOf([1, NaN], [0, 1], 0.1)).toBeNaN();
});
