/** The genetic algorithm. What a chromosome is, how parents are drawn and what is fit all plug in. */
import type { Random } from "../random.ts";

/** A kind of chromosome, with its operators. None of them changes its arguments. */
export interface Genome<C> {
  readonly draw: (random: Random) => C;
  readonly cross: (a: C, b: C, random: Random) => readonly [C, C];
  readonly mutate: (chromosome: C, random: Random) => C;
  /** Equal for equal chromosomes. Without it, every chromosome is taken to be new. */
  readonly keyOf?: (chromosome: C) => string;
  /** How many chromosomes there are. Once all are seen, `unique` looks for no more. */
  readonly count?: number;
}

export interface Individual<C> {
  /** Fitness may hand back a revised chromosome, which then breeds in place of the one scored. */
  readonly chromosome: C;
  readonly score: number;
  /** Breaks ties in score: lower wins. */
  readonly cost: number;
}

/** Draws parents from individuals that come best first. */
export type Selection = <C>(
  ranked: readonly Individual<C>[],
  random: Random,
) => () => Individual<C>;

export interface Evolution<C> {
  readonly genome: Genome<C>;
  /** Scores a whole generation, so that its fits can share the processor's lanes. */
  readonly fitness: (chromosomes: readonly C[]) => readonly Individual<C>[];
  readonly selection: Selection;
  readonly population: number;
  /** After the first. */
  readonly generations: number;
  /** How many of the best pass on unchanged. */
  readonly elite: number;
  /** Whether those may be parents too. */
  readonly eliteBreeds: boolean;
  /** The chance that a pair of parents is crossed. */
  readonly crossover: number;
  /** The chance that a child mutates. */
  readonly mutation: number;
  /** Whether a chromosome seen before is mutated until it is new. */
  readonly unique: boolean;
  /** Chromosomes to start with, before the rest are drawn at random. */
  readonly founders?: readonly C[];
}

/** A small space runs out of new chromosomes, so the search for one must end. */
const MOST_MUTATIONS_FOR_NOVELTY = 100;

/** Yields each generation, best first. No chromosome is scored twice. */
export function* evolve<C>(evolution: Evolution<C>, random: Random): Generator<Individual<C>[]> {
  const { genome, population, elite } = evolution;
  const known = new Map<string, Individual<C>>();

  function assess(chromosomes: readonly C[]): readonly Individual<C>[] {
    const { keyOf } = genome;
    if (!keyOf) return evolution.fitness(chromosomes);

    const fresh = new Map<string, C>();
    const isSeen = (key: string) => known.has(key) || fresh.has(key);
    const keys = chromosomes.map((original) => {
      let [chromosome, key] = [original, keyOf(original)];
      const seeks = evolution.unique && known.size + fresh.size < (genome.count ?? Infinity);
      for (let n = 0; seeks && isSeen(key) && n < MOST_MUTATIONS_FOR_NOVELTY; n++) {
        chromosome = genome.mutate(chromosome, random);
        key = keyOf(chromosome);
      }
      if (!isSeen(key)) fresh.set(key, chromosome);
      return key;
    });

    const scored = fresh.size > 0 ? evolution.fitness([...fresh.values()]) : [];
    for (const [index, key] of [...fresh.keys()].entries()) known.set(key, scored[index]!);
    return keys.map((key) => known.get(key)!);
  }

  function breed(parents: readonly Individual<C>[], wanted: number): C[] {
    const drawParent = evolution.selection(parents, random);
    const children: C[] = [];
    while (children.length < wanted) {
      const pair = [drawParent().chromosome, drawParent().chromosome] as const;
      for (const child of random.chance(evolution.crossover)
        ? genome.cross(...pair, random)
        : pair) {
        children.push(random.chance(evolution.mutation) ? genome.mutate(child, random) : child);
      }
    }
    return children.slice(0, wanted);
  }

  const first = Array.from(
    { length: population },
    (_, index) => evolution.founders?.[index] ?? genome.draw(random),
  );
  let ranked = assess(first).toSorted(bestFirst);
  yield ranked;

  for (let generation = 1; generation <= evolution.generations; generation++) {
    const children = breed(
      evolution.eliteBreeds ? ranked : ranked.slice(elite),
      population - elite,
    );
    // The sort is stable, so the elite keep their place against a child that only equals them.
    ranked = [...ranked.slice(0, elite), ...assess(children)].toSorted(bestFirst);
    yield ranked;
  }
}

export function bestFirst<C>(a: Individual<C>, b: Individual<C>): number {
  return b.score - a.score || a.cost - b.cost;
}
