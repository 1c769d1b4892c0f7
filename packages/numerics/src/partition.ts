import { range, where } from "./matrix.ts";
import type { Random } from "./random.ts";

export interface Population {
  /** Each part gets its share of every stratum. With nothing else to balance, these are the labels. */
  readonly strata: ArrayLike<number>;
  /** Samples with the same group stay together. */
  readonly groups: readonly string[] | null;
}

/** The positions of each group's members. Without groups, each sample is on its own. */
export function membersOf(groups: readonly string[] | null, samples: number): number[][] {
  if (!groups) return range(samples).map((sample) => [sample]);
  const members = new Map<string, number[]>();
  for (const [sample, group] of groups.entries()) {
    const known = members.get(group);
    if (known) known.push(sample);
    else members.set(group, [sample]);
  }
  return [...members.values()];
}

/**
 * Deals the samples into parts with the given shares, and returns the part of each.
 *
 * Groups come in random order, and each goes to the part that is least full of its strata,
 * counting half of the group itself: the Sainte-Laguë rule, which favours neither large parts nor
 * small. Ties go to the part that is least full overall.
 */
export function partition(
  { strata, groups }: Population,
  shares: readonly number[],
  random: Random,
): Int32Array {
  const totals: number[] = [];
  for (const stratum of Array.from(strata)) totals[stratum] = (totals[stratum] ?? 0) + 1;
  const held = shares.map(() => new Float64Array(totals.length));
  const sizes = shares.map(() => 0);
  const parts = new Int32Array(strata.length);

  for (const members of random.shuffle(membersOf(groups, strata.length))) {
    const own = new Map<number, number>();
    for (const sample of members) own.set(strata[sample]!, (own.get(strata[sample]!) ?? 0) + 1);

    const fullness = shares.map((share, part) => {
      let total = 0;
      for (const [stratum, size] of own) {
        total += (size * (held[part]![stratum]! + size / 2)) / (share * totals[stratum]!);
      }
      return total;
    });
    const least = Math.min(...fullness);
    const part = where(fullness, (value) => value === least).reduce((a, b) =>
      sizes[b]! / shares[b]! < sizes[a]! / shares[a]! ? b : a,
    );

    for (const [stratum, size] of own) held[part]![stratum]! += size;
    sizes[part]! += members.length;
    for (const sample of members) parts[sample] = part;
  }
  return parts;
}
