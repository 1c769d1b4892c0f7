import type { Labels } from "./matrix.ts";
import { gather, membersOf } from "./partition.ts";
import type { Random } from "./random.ts";

/**
 * Shuffles labels so that they carry no signal, but keep the design of the study.
 *
 * Groups with one label exchange it, whatever their sizes, so a subject still has one label. A
 * group with both, such as a matched pair, takes the labels of another of its size and has them
 * permuted. No label leaves its stratum: a group that spans strata exchanges only with its like.
 */
export function permuteLabels(
  labels: Labels,
  groups: readonly string[] | null,
  random: Random,
  strata: readonly string[] | null = null,
): Labels {
  const stratumOf = (sample: number) => strata?.[sample] ?? "";
  const isPure = (members: number[]) => members.every((i) => labels[i] === labels[members[0]!]);

  function kindOf(members: number[]): string {
    const own = members.map(stratumOf).toSorted();
    return JSON.stringify(isPure(members) ? ["pure", ...new Set(own)] : ["mixed", ...own]);
  }

  const permuted = new Uint8Array(labels.length);
  for (const peers of gather(membersOf(groups, labels.length), kindOf)) {
    const donors = random.shuffle([...peers]);
    for (const [index, members] of peers.entries()) {
      const donor = donors[index]!;
      if (isPure(donor)) {
        for (const sample of members) permuted[sample] = labels[donor[0]!]!;
        continue;
      }
      for (const cell of gather(members, stratumOf)) {
        const givers = random.shuffle(donor.filter((i) => stratumOf(i) === stratumOf(cell[0]!)));
        for (const [place, sample] of cell.entries()) permuted[sample] = labels[givers[place]!]!;
      }
    }
  }
  return permuted;
}
