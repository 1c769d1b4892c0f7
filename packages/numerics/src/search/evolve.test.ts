import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../matrix.ts";
import { Random } from "../random.ts";
import { bestFirst, evolve } from "./evolve.ts";
import { roulette, tournament } from "./selection.ts";
import { bitSet, fixedSize } from "./subsets.ts";

const PLANTED = [3, 17, 40, 41, 58];

const bits = (features) => bitSet({ features, start: 5, maxSize: 20, drop: 0.5, dropFrom: 2 });
const hits = (genes) => genes.filter((gene) => PLANTED.includes(gene)).length;
const noise = (genes) => new Random(...genes).next();

function search({ scoreOf = hits, revise = (genes) => genes, ...settings }, seed = 1) {
  const scored = [];
  const evolution = {
    genome: bits(60),
    fitness(subsets) {
      scored.push(subsets);
      return subsets.map((s) => ({ chromosome: revise(s), score: scoreOf(s), cost: s.length }));
    },
    selection: tournament(3),
    population: 20,
    generations: 5,
    elite: 1,
    eliteBreeds: true,
    crossover: 0.8,
    mutation: 0.8,
    unique: false,
    ...settings,
  };
  return { generations: [...evolve(evolution, new Random(seed))], scored };
}

test("generations are full and ranked, keep their elite, and score nothing twice", () => {
  const settings = fc.record({
    population: fc.integer({ min: 4, max: 15 }),
    elite: fc.nat(3),
    eliteBreeds: fc.boolean(),
    unique: fc.boolean(),
    selection: fc.constantFrom(tournament(2), roulette),
  });
  const property = fc.property(settings, fc.nat(), (given, seed) => {
    const { generations, scored } = search({ ...given, scoreOf: noise }, seed);
    expect(generations.map(({ length }) => length)).toEqual(Array(6).fill(given.population));
    for (const [index, ranked] of generations.entries()) {
      expect(ranked).toEqual(ranked.toSorted(bestFirst));
      const elite = generations[index - 1]?.slice(0, given.elite) ?? [];
      expect(elite.filter((individual) => !ranked.includes(individual))).toEqual([]);
    }
    expect(new Set(scored.flat().map(String)).size).toBe(scored.flat().length);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("with unique, every child is new, and a generation is scored in one call", () => {
  const { scored } = search({ unique: true });
  expect(scored.map(({ length }) => length)).toEqual([20, 19, 19, 19, 19, 19]);
});

test("with unique, a search ends though its space runs out", () => {
  const { generations, scored } = search({ unique: true, genome: bits(3) });
  expect(generations).toHaveLength(6);
  expect(scored.flat()).toHaveLength(7);
});

test.each([
  ["a bit set", bits(60)],
  ["a fixed-size set", fixedSize({ features: 60, size: 5 })],
])("%s finds the planted optimum, with nothing spare", (_, genome) => {
  for (const seed of range(5)) {
    const { generations } = search({ genome, population: 60, generations: 40 }, seed);
    expect(generations.at(-1)[0].chromosome).toEqual(PLANTED);
  }
});

test("the seed decides the search", () => {
  expect(search({}, 1)).toEqual(search({}, 1));
  expect(search({}, 1)).not.toEqual(search({}, 2));
});

test("an elite that does not breed has no copies", () => {
  const settings = { founders: [PLANTED], crossover: 0, mutation: 0, selection: tournament(20) };
  const copies = (eliteBreeds) =>
    search({ ...settings, eliteBreeds })
      .generations.at(-1)
      .filter(({ score }) => score === PLANTED.length).length;
  expect([copies(false), copies(true)]).toEqual([1, 20]);
});

test("a chromosome that fitness revises breeds as revised", () => {
  const { scored } = search({ revise: () => [7], crossover: 0, mutation: 0 });
  expect(scored.slice(1)).toEqual([[[7]]]);
});

test("a genome without keys has every child scored", () => {
  const { scored } = search({ genome: { ...bits(3), keyOf: undefined } });
  expect(scored.flat()).toHaveLength(20 + 5 * 19);
});
