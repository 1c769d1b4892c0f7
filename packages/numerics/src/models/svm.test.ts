import { expect, test } from "vitest";
import { svms } from "../fixtures/curved.json";
import { onTestSamples, x, y } from "../fixtures/curved.ts";
import { fromRows } from "../matrix.ts";
import { decide, fitSvm, type SvmKernel } from "./svm.ts";

const settingsOf = ({ name = "rbf", gamma = NaN, degree = 3, offset = 0, cost = 1 }) => ({
  kernel: { name: name as SvmKernel["name"], gamma: gamma || undefined, degree, offset },
  cost,
  tolerance: 0.001,
});

test.each(svms)("matches scikit-learn: $name, gamma $gamma, degree $degree", (reference) => {
  const svm = fitSvm(x, y, settingsOf(reference))!;
  const { scores, auc } = onTestSamples((sample) => decide(svm, sample));
  expect(Math.abs(auc - reference.auc)).toBeLessThan(0.02);
  const errors = reference.margins.map((margin, i) => Math.abs(scores[i] - margin));
  expect(Math.max(...errors)).toBeLessThan(0.02);
});

test("takes equal samples with opposite labels, and a constant feature", () => {
  const rows = [0, 0, 1, 1, 2, 2].map((value) => [value, 7]);
  const svm = fitSvm(fromRows(rows), Uint8Array.of(0, 0, 0, 1, 1, 1), settingsOf({}))!;
  expect(decide(svm, Float64Array.of(0, 7))).toBeLessThan(0);
  expect(decide(svm, Float64Array.of(2, 7))).toBeGreaterThan(0);
});

test("gives no fit when the kernel overflows", () => {
  expect(fitSvm(x, y, settingsOf({ name: "polynomial", gamma: 1e30 }))).toBeUndefined();
});
