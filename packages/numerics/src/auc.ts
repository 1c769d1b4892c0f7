import binary from "./kernels/auc.wasm";
import { Kernel, type Address } from "./kernels/kernel.ts";
import type { Labels } from "./matrix.ts";

const kernel = new Kernel<{
  reserve: (samples: number) => void;
  part: (samples: number) => number;
  twiceWins: (negatives: number, positives: number) => number;
  scores: Address;
  labels: Address;
  negatives: Address;
  positives: Address;
}>(binary);

/** Views of the kernel's inputs are kept, as making them takes longer than a small area does. */
let inputs: { scores: Float64Array; labels: Uint8Array } | undefined;

function inputsFor(samples: number) {
  const area = kernel.functions;
  area.reserve(samples);
  return {
    scores: kernel.doublesAt(area.scores).subarray(0, samples),
    labels: new Uint8Array(kernel.reserve(0), area.labels.value >>> 0, samples),
  };
}

/**
 * The area under the ROC curve: the chance that a positive sample outscores a negative one, with a
 * tie counting as half. It is NaN without both classes, or if any score is.
 */
export function auc(scores: ArrayLike<number>, labels: Labels): number {
  const samples = scores.length;
  if (labels.length !== samples) {
    throw new RangeError(`auc was given ${samples} scores and ${labels.length} labels`);
  }
  if (!inputs || inputs.scores.length < samples) inputs = inputsFor(samples);
  inputs.scores.set(scores);
  inputs.labels.set(labels);

  const area = kernel.functions;
  const negatives = area.part(samples);
  const positives = samples - negatives;
  if (negatives < 0) return NaN;
  const counted = area.twiceWins(negatives, positives);
  return (counted < 0 ? bySorting(negatives, positives) : counted) / (2 * negatives * positives);
}

function bySorting(negatives: number, positives: number): number {
  const low = kernel.doublesAt(kernel.functions.negatives).subarray(0, negatives).sort();
  const high = kernel.doublesAt(kernel.functions.positives).subarray(0, positives).sort();

  let below = 0;
  let notAbove = 0;
  let twiceWins = 0;
  for (const score of high) {
    while (below < negatives && low[below]! < score) below++;
    while (notAbove < negatives && low[notAbove]! <= score) notAbove++;
    twiceWins += below + notAbove;
  }
  return twiceWins;
}
