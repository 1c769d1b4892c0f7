import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range } from "../matrix.ts";
import { Random } from "../random.ts";
import { mean } from "../statistics.ts";
import { bitSet, fixedSize } from "./subsets.ts";

const usual = { features: 128, start: 10, maxSize: 128, drop: 0.5, dropFrom: 2 };
const features = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.constant(3000));
const chance = fc.constantFrom(0, 0.3, 1);

/** Everything made by some rounds of breeding. Parents are frozen, as no operator may change them. */
function offspringOf(genome, random) {
  const made = [genome.draw(random), genome.draw(random)];
  for (let round = 0; round < 20; round++) {
    const [a, b] = made.slice(-2).map(Object.freeze);
    const children = genome.cross(a, b, random).map(Object.freeze);
    made.push(...children, ...children.map((child) => genome.mutate(child, random)));
  }
  return made;
}

const isSubset = (genes, limit) =>
  genes.every((gene, i) => Number.isInteger(gene) && gene > (genes[i - 1] ?? -1) && gene < limit);

describe("a bit set", () => {
  test("is never empty and never over the cap, from the first generation on", () => {
    const size = fc.integer({ min: 1, max: 20 });
    const start = fc.constantFrom(0.01, 10, 5000);
    const settings = fc.record({ features, start, maxSize: size, drop: chance, dropFrom: size });
    const property = fc.property(settings, fc.nat(), (given, seed) => {
      const isSound = (genes) =>
        isSubset(genes, given.features) && genes.length >= 1 && genes.length <= given.maxSize;
      expect(offspringOf(bitSet(given), new Random(seed)).filter((g) => !isSound(g))).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
  });

  test("starts at its mean size, anywhere among 3,000 features", () => {
    const [genome, random] = [bitSet({ ...usual, features: 3000 }), new Random(1)];
    const drawn = range(400).map(() => genome.draw(random));
    expect(mean(drawn.map(({ length }) => length))).toBeCloseTo(10, 0);
    expect(mean(drawn.flat()) / 3000).toBeCloseTo(0.5, 1);
  });

  test("crosses at one point", () => {
    const [genome, random] = [bitSet({ ...usual, features: 4 }), new Random(1)];
    const outcomes = range(100).map(() => genome.cross([0, 1, 2, 3], [0, 3], random).join(" "));
    expect(new Set(outcomes)).toEqual(new Set(["0,3 0,1,2,3", "0,1,3 0,2,3", "0,1,2,3 0,3"]));
  });

  test("mutates by one gene, and drops as often as asked once it is large enough", () => {
    const [genome, random] = [bitSet({ ...usual, drop: 0.75, dropFrom: 3 }), new Random(1)];
    const sizesFrom = (genes) => range(2000).map(() => genome.mutate(genes, random).length);
    expect(new Set(sizesFrom([5, 9]))).toEqual(new Set([3]));
    const sizes = sizesFrom([5, 9, 70]);
    expect(new Set(sizes)).toEqual(new Set([2, 4]));
    expect(mean(sizes.map((size) => Number(size === 2)))).toBeCloseTo(0.75, 1);
  });
});

describe("a fixed-size set", () => {
  test("always has exactly its size", () => {
    const settings = fc
      .record({
        features,
        size: fc.integer({ min: 1, max: 12 }),
        rate: fc.option(chance, { nil: undefined }),
      })
      .filter((given) => given.size <= given.features);
    const property = fc.property(settings, fc.nat(), (given, seed) => {
      const isSound = (genes) => isSubset(genes, given.features) && genes.length === given.size;
      expect(offspringOf(fixedSize(given), new Random(seed)).filter((g) => !isSound(g))).toEqual(
        [],
      );
    });
    fc.assert(property, { seed: 1 });
  });

  test("mutates by replacing any one gene with any other", () => {
    const [genome, random] = [fixedSize({ features: 4, size: 2 }), new Random(1)];
    const outcomes = range(100).map(() => genome.mutate([1, 2], random).join());
    expect(new Set(outcomes)).toEqual(new Set(["0,1", "0,2", "1,3", "2,3"]));
  });

  test("shares its parents' genes between the children", () => {
    const genome = fixedSize({ features: 100, size: 4 });
    const children = genome.cross([0, 1, 2, 3], [4, 5, 6, 7], new Random(1));
    expect(children.flat().toSorted((a, b) => a - b)).toEqual(range(8));
    expect(children[0].filter((gene) => gene < 4)).toHaveLength(2);
  });
});
