/** Genomes whose chromosomes are sets of features, as ascending column positions. */
import { range, type Indices } from "../matrix.ts";
import type { Random } from "../random.ts";
import type { Genome } from "./evolve.ts";
import { countSubsets } from "./exhaustive.ts";

const ascending = (genes: Iterable<number>) => [...genes].toSorted((a, b) => a - b);

const keyOf = (genes: Indices) => genes.join();

/** The set with one more feature, drawn from those that it lacks. */
function withAnother(genes: Indices, features: number, random: Random): Indices {
  let added = random.below(features - genes.length);
  let position = 0;
  for (; position < genes.length && genes[position]! <= added; position++) added++;
  return genes.toSpliced(position, 0, added);
}

function withOneLess(genes: Indices, random: Random): Indices {
  return genes.toSpliced(random.below(genes.length), 1);
}

export interface BitSetSettings {
  readonly features: number;
  /** The mean size of the first generation. */
  readonly start: number;
  readonly maxSize: number;
  /** The chance that a mutation switches a gene off instead of on. */
  readonly drop: number;
  /** A smaller set can only grow. */
  readonly dropFrom: number;
}

/** One bit per feature, with one-point crossover. Every set has from 1 to `maxSize` members. */
export function bitSet(settings: BitSetSettings): Genome<Indices> {
  const { features, drop, dropFrom } = settings;
  const maxSize = Math.min(settings.maxSize, features);
  const chanceOn = Math.min(Math.min(settings.start, maxSize) / features, 0.5);

  function withinLimits(genes: Indices, random: Random): Indices {
    if (genes.length === 0) return [random.below(features)];
    if (genes.length <= maxSize) return genes;
    return random.sample(genes.length, maxSize).map((position) => genes[position]!);
  }

  return {
    keyOf,
    count: countSubsets(features, 1, maxSize),
    draw: (random) =>
      withinLimits(
        range(features).filter(() => random.chance(chanceOn)),
        random,
      ),
    cross(a, b, random) {
      const cut = 1 + random.below(features - 1);
      const join = (head: Indices, tail: Indices) =>
        withinLimits([...head.filter((g) => g < cut), ...tail.filter((g) => g >= cut)], random);
      return [join(a, b), join(b, a)];
    },
    mutate(genes, random) {
      const drops = genes.length >= Math.max(dropFrom, 2) && random.chance(drop);
      if (drops || genes.length === features)
        return withinLimits(withOneLess(genes, random), random);
      const base = genes.length === maxSize ? withOneLess(genes, random) : genes;
      return withAnother(base, features, random);
    },
  };
}

export interface FixedSizeSettings {
  readonly features: number;
  readonly size: number;
  /** The chance that a mutation replaces each gene. Without it, exactly one is replaced. */
  readonly rate?: number;
}

/** Exactly `size` features. Parents swap their second halves, and repeats are redrawn. */
export function fixedSize({ features, size, rate }: FixedSizeSettings): Genome<Indices> {
  const half = Math.ceil(size / 2);

  function filled(genes: Indices, random: Random): Indices {
    let distinct: Indices = ascending(new Set(genes));
    while (distinct.length < size) distinct = withAnother(distinct, features, random);
    return distinct;
  }

  function replaced(genes: Indices, gene: number, random: Random): Indices {
    if (size === features) return genes;
    return withAnother(genes, features, random).filter((other) => other !== gene);
  }

  return {
    keyOf,
    count: countSubsets(features, size, size),
    draw: (random) => random.sample(features, size),
    cross(a, b, random) {
      // A set has no order, so each parent's halves are drawn afresh.
      const [first, second] = [random.shuffle([...a]), random.shuffle([...b])];
      return [
        filled([...first.slice(0, half), ...second.slice(half)], random),
        filled([...second.slice(0, half), ...first.slice(half)], random),
      ];
    },
    mutate(genes, random) {
      const leaving =
        rate === undefined ? [random.pick(genes)] : genes.filter(() => random.chance(rate));
      return leaving.reduce((current, gene) => replaced(current, gene, random), genes);
    },
  };
}
