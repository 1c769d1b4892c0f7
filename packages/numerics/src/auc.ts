import type { Labels } from "./matrix.ts";

/** Kept between calls, as a search would otherwise spend more on allocating than on sorting. */
let sorted = new Float64Array(0);

/**
 * The area under the ROC curve: the chance that a positive sample outscores a negative one, with a
 * tie counting as half. It is NaN without both classes, or if any score is.
 */
export function auc(scores: Float64Array, labels: Labels): number {
  if (sorted.length < scores.length) sorted = new Float64Array(scores.length);
  let negatives = 0;
  let firstPositive = scores.length;
  for (let i = 0; i < scores.length; i++) {
    if (Number.isNaN(scores[i])) return NaN;
    sorted[labels[i] ? --firstPositive : negatives++] = scores[i]!;
  }
  sorted.subarray(0, negatives).sort();
  sorted.subarray(negatives, scores.length).sort();

  let below = 0;
  let notAbove = 0;
  let twiceWins = 0;
  for (let i = negatives; i < scores.length; i++) {
    const score = sorted[i]!;
    while (below < negatives && sorted[below]! < score) below++;
    while (notAbove < negatives && sorted[notAbove]! <= score) notAbove++;
    twiceWins += below + notAbove;
  }
  return twiceWins / (2 * negatives * (scores.length - negatives));
}
