import type { Labels } from "./matrix.ts";
import { membersOf } from "./partition.ts";
import type { Random } from "./random.ts";

/**
 * Shuffles labels so that they carry no signal, but keep their pattern within groups: a subject
 * whose samples all share a label still has one label, and a matched pair is still a pair. Groups
 * of equal size swap their label vectors, and then each vector is permuted.
 */
export function permuteLabels(
  labels: Labels,
  groups: readonly string[] | null,
  random: Random,
): Labels {
  const bySize = new Map<number, number[][]>();
  for (const members of membersOf(groups, labels.length)) {
    const peers = bySize.get(members.length) ?? [];
    peers.push(members);
    bySize.set(members.length, peers);
  }

  const permuted = new Uint8Array(labels.length);
  for (const peers of bySize.values()) {
    const donors = random.shuffle([...peers]);
    for (const [index, members] of peers.entries()) {
      const vector = random.shuffle(donors[index]!.map((sample) => labels[sample]!));
      for (const [place, sample] of members.entries()) permuted[sample] = vector[place]!;
    }
  }
  return permuted;
}
