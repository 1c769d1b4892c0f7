/** The parts of a genetic search that make and choose chromosomes. */
import { definePart, type PartKind } from "@winnow/core/definition/definition";
import { option } from "@winnow/core/definition/option";
import type { Indices } from "@winnow/numerics/matrix";
import type { Genome, Selection } from "@winnow/numerics/search/evolve";
import * as selections from "@winnow/numerics/search/selection";
import { bitSet, fixedSize } from "@winnow/numerics/search/subsets";

/** The subsets that a search may try. */
export interface Space {
  readonly features: number;
  readonly size: number | undefined;
  readonly maxSize: number;
}

export const genomeKind: PartKind<(space: Space) => Genome<Indices>> = { name: "genome" };

export const selectionKind: PartKind<Selection> = { name: "selection" };

const chance = { min: 0, max: 1 };

export const subset = definePart(genomeKind, {
  name: "subset",
  doc:
    "A set of features. It is a row of bits with one-point crossover or, where the search has " +
    "a `size`, a set of that size whose parents swap halves.",
  options: {
    start: option.number("Bits: the mean size in the first generation.", { above: 0 }).default(10),
    drop: option.number("Bits: the chance that a mutation removes a feature.", chance).default(0.5),
    drop_from: option.integer("Bits: a smaller set can only grow.", { min: 2 }).default(2),
    rate: option
      .number(
        "Fixed size: the chance that a mutation replaces each feature, instead of one.",
        chance,
      )
      .optional(),
  },
  create:
    ({ start, drop, drop_from, rate }) =>
    ({ features, size, maxSize }) =>
      size === undefined
        ? bitSet({ features, maxSize, start, drop, dropFrom: drop_from })
        : fixedSize({ features, size, rate }),
});

export const tournament = definePart(selectionKind, {
  name: "tournament",
  doc: "A parent is the best of a few individuals drawn at random.",
  options: { size: option.integer("How many are drawn.", { min: 1 }).default(3) },
  create: ({ size }) => selections.tournament(size),
});

export const roulette = definePart(selectionKind, {
  name: "roulette",
  doc: "A parent is drawn in proportion to its fitness.",
  create: () => selections.roulette,
});
