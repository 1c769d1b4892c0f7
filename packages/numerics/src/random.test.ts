import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "./matrix.ts";
import { Random } from "./random.ts";
import { mean, standardDeviation } from "./statistics.ts";

const DRAWS = 30_000;

const streamOf = (random) => range(4).map(() => random.next());

/** Each outcome must come up within four standard errors of its equal share. */
function expectUniform(draw, outcomes) {
  const counts = new Map();
  for (let n = 0; n < DRAWS; n++) {
    const key = String(draw());
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  expect(counts.size).toBe(outcomes);
  const share = DRAWS / outcomes;
  for (const count of counts.values()) {
    expect(Math.abs(count - share)).toBeLessThan(4 * Math.sqrt(share));
  }
}

test("a seed fixes the stream, and its parts are kept apart", () => {
  expect(streamOf(new Random("a", 1))).toEqual(streamOf(new Random("a", 1)));
  const seeds = [["a", 1], ["a", "1"], ["a1"], [1, "a"], ["a", 2], []];
  const streams = seeds.map((seed) => streamOf(new Random(...seed)).join());
  expect(new Set(streams).size).toBe(seeds.length);
});

test("whole numbers, their pairs, shuffles and samples are uniform", () => {
  const random = new Random(1);
  expectUniform(() => random.below(7), 7);
  expectUniform(() => [random.below(4), random.below(4)], 16);
  expectUniform(() => random.shuffle(range(4)), 24);
  expectUniform(() => random.sample(6, 3), 20);
});

test("a sample is ascending, distinct and of the size asked for", () => {
  const property = fc.property(fc.nat(50), fc.nat(50), fc.nat(), (size, spare, seed) => {
    const sample = new Random(seed).sample(size + spare, size);
    expect(sample).toHaveLength(size);
    expect(sample).toEqual(range(size + spare).filter((index) => sample.includes(index)));
  });
  fc.assert(property, { seed: 1 });
});

test("normal draws have the standard mean, spread and tails", () => {
  const random = new Random(1);
  const draws = range(DRAWS).map(() => random.normal());
  const error = 1 / Math.sqrt(DRAWS);
  expect(Math.abs(mean(draws))).toBeLessThan(4 * error);
  expect(Math.abs(standardDeviation(draws) - 1)).toBeLessThan(4 * error);
  expect(mean(draws.map((value) => Number(Math.abs(value) > 1.96)))).toBeCloseTo(0.05, 2);
});
