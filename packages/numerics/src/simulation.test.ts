import fc from "fast-check";
import { expect, test } from "vitest";
import { auc } from "./auc.ts";
import { range } from "./matrix.ts";
import { clr } from "./preparation/transforms.ts";
import { simulateCohort } from "./simulation.ts";
import { mean, sum } from "./statistics.ts";

const usual = { samples: 200, features: 60, biomarkers: 4, effect: 2, depth: 2000, replicates: 1 };

function simulated(settings, seed = "1") {
  const { counts, ...rest } = simulateCohort({ ...usual, ...settings }, seed);
  return { ...rest, counts: [...counts] };
}

function areasOf({ counts, labels }) {
  for (const sample of counts) clr(sample);
  const columnOf = (j) => Float64Array.from(counts, (sample) => sample[j]);
  return range(usual.features).map((j) => auc(columnOf(j), labels));
}

test("any settings give whole counts, reads in every sample and one label to a subject", () => {
  const settings = fc.record({
    samples: fc.integer({ min: 2, max: 20 }),
    features: fc.integer({ min: 2, max: 20 }),
    biomarkers: fc.nat(2),
    effect: fc.nat(20),
    depth: fc.integer({ min: 1, max: 200 }),
    replicates: fc.integer({ min: 1, max: 4 }),
  });
  const property = fc.property(settings, fc.string(), (given, seed) => {
    const { counts, labels, planted } = simulated(given, seed);
    expect(planted.size).toBe(given.biomarkers);
    expect(counts.map(({ length }) => length)).toEqual(Array(given.samples).fill(given.features));
    expect(counts.every((row) => sum(row) > 0 && row.every(Number.isInteger))).toBe(true);
    expect(labels).toEqual(labels.map((_, i) => labels[i - (i % given.replicates)]));
  });
  fc.assert(property, { seed: 1 });
});

test("the seed decides the cohort", () => {
  const small = { samples: 4 };
  expect(simulated(small, "a")).toEqual(simulated(small, "a"));
  expect(simulated(small, "a").counts).not.toEqual(simulated(small, "b").counts);
});

test("it is balanced, sparse and about as deep as asked", () => {
  const { counts, labels } = simulated({});
  expect(sum(labels)).toBe(usual.samples / 2);
  expect(mean(counts.map((row) => mean(row.map((value) => Number(value === 0)))))).toBeGreaterThan(
    0.4,
  );
  expect(Math.abs(mean(counts.map(sum)) / usual.depth - 1)).toBeLessThan(0.15);
});

test("the planted features stand out, each in its direction", () => {
  const cohort = simulated({});
  for (const [j, area] of areasOf(cohort).entries()) {
    const direction = Math.abs(area - 0.5) > 0.3 ? Math.sign(area - 0.5) : undefined;
    expect(direction).toBe(cohort.planted.get(j));
  }
});

test("with no effect, no feature does", () => {
  // Four standard errors of an AUC between two classes of 100.
  for (const area of areasOf(simulated({ effect: 0 }))) {
    expect(Math.abs(area - 0.5)).toBeLessThan(0.164);
  }
});

test("a subject's samples are more alike than those of two subjects", () => {
  const { counts } = simulated({ effect: 0, replicates: 2 });
  const gap = (i) =>
    mean(counts[i].map((v, j) => Math.abs(Math.log1p(v) - Math.log1p(counts[i + 1][j]))));
  const within = mean(range(99).map((subject) => gap(2 * subject)));
  const between = mean(range(99).map((subject) => gap(2 * subject + 1)));
  expect(within).toBeLessThan(0.95 * between);
});
