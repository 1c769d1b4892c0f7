import type { Selection } from "./evolve.ts";

/** The best of `size` individuals drawn with replacement. */
export function tournament(size: number): Selection {
  return (ranked, random) => () => {
    let best = ranked.length;
    for (let drawn = 0; drawn < size; drawn++) best = Math.min(best, random.below(ranked.length));
    return ranked[best]!;
  };
}

/** Each individual in proportion to its score. A score below zero counts as zero. */
export const roulette: Selection = (ranked, random) => {
  let total = 0;
  const edges = ranked.map(({ score }) => (total += Math.max(score, 0)));
  return () => {
    if (total === 0) return random.pick(ranked);
    if (total === Infinity)
      return random.pick(ranked.filter(({ score }) => score === ranked[0]!.score));
    const point = random.next() * total;
    return ranked[edges.findIndex((edge) => edge > point)]!;
  };
};
