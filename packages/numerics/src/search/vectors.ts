import { power } from "../power.ts";
import type { Genome } from "./evolve.ts";

/** How far past its parents a child may fall. At this value a crossing keeps their variance. */
const BLEND = (Math.sqrt(3) - 1) / 2;

/** A mutation's step is the bound times 10 to a power from minus this to 0. */
const DECADES = 2;

/**
 * Real vectors with every gene between `-bound` and `bound`. Crossing blends each gene (BLX-alpha,
 * Eshelman and Schaffer 1993). A mutation adds normal noise to one gene, at a scale that is drawn
 * afresh, so that the same operator explores early and refines late.
 */
export function vectors(length: number, bound: number): Genome<Float64Array> {
  const clamp = (gene: number) => Math.max(-bound, Math.min(bound, gene));
  return {
    draw: (random) => Float64Array.from({ length }, () => bound * (2 * random.next() - 1)),
    cross(a, b, random) {
      const children = [new Float64Array(length), new Float64Array(length)] as const;
      for (let j = 0; j < length; j++) {
        const shift = (random.next() * (1 + 2 * BLEND) - BLEND) * (b[j]! - a[j]!);
        children[0][j] = clamp(a[j]! + shift);
        children[1][j] = clamp(b[j]! - shift);
      }
      return children;
    },
    mutate(genes, random) {
      const mutant = genes.slice();
      const j = random.below(length);
      mutant[j] = clamp(genes[j]! + bound * power(10, -DECADES * random.next()) * random.normal());
      return mutant;
    },
  };
}
