/**
 * At a rate of 10, SGD can be chaotic. A fit's `sensitivity` is how far scikit-learn's own weights
 * move when the data change in their last bit, and no other program can agree more closely than that.
 */
import { expect, test } from "vitest";
import { distance } from "../fixtures/distance.ts";
import byLoss from "../fixtures/sgd-by-loss.json";
import byObjective from "../fixtures/sgd-by-objective.json";
import { coefficientsOf, labels, settings, tables } from "../fixtures/sgd.ts";
import { range, submatrix } from "../matrix.ts";
import { fitSgd, learningRate, shuffledOrders, StoppingRule } from "./sgd.ts";

const isStable = ({ sensitivity }) => sensitivity < 1e-6;

function refit({ table, subset, alpha }, changes = {}) {
  const x = submatrix(tables[table], range(labels.length), subset);
  return fitSgd(x, labels, { ...settings, alpha, ...changes });
}

function expectWeights(fit, { coefficients, sensitivity }) {
  const allowed = Math.min(1e-6, 1e-12 + 100 * sensitivity);
  expect(distance(coefficientsOf(fit), coefficients)).toBeLessThan(allowed);
}

test("matches scikit-learn 1.7 in weights and stopping epoch, on every stable fit", () => {
  const stable = byLoss.fits.filter(isStable);
  expect([stable.length, byLoss.fits.length]).toEqual([60, 72]);
  for (const expected of stable) {
    const fit = refit(expected);
    expect(fit.epochs).toBe(expected.epochs);
    expectWeights(fit, expected);
  }
});

test("matches scikit-learn 1.9, which stops by another rule, after as many epochs", () => {
  const stable = byObjective.fits.filter(isStable);
  expect(stable).toHaveLength(60);
  for (const expected of stable) {
    expectWeights(refit(expected, { epochs: expected.epochs, tolerance: -Infinity }), expected);
  }
});

test("the rate starts at 10 by default", () => {
  expect(learningRate(1e-4, 0)).toBeCloseTo(10, 12);
  expect(learningRate(1e-4, 1000)).toBeCloseTo(5, 12);
});

test("a fit stops after five epochs in a row that do not beat the best by the tolerance", () => {
  const rule = new StoppingRule(0.1);
  const losses = [9, 9, 9, 9, 9, 5, 7, 6, 4.95, 4.9, 4.85];
  expect(losses.findIndex((loss) => rule.stopsAfter(loss))).toBe(10);
});

test("each epoch has its own order, which depends only on the seed and the number of samples", () => {
  const order = shuffledOrders(30, 1);
  expect(order(3).toSorted((a, b) => a - b)).toEqual(range(30));
  expect(order(3)).not.toEqual(order(2));
  expect(shuffledOrders(30, 2)(2)).not.toEqual(order(2));
  expect(shuffledOrders(31, 1)(2)).toHaveLength(31);
  expect(shuffledOrders(30, 1)(2)).toEqual(order(2));
});
