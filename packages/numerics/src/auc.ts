import type { Labels } from "./matrix.ts";

/** Up to this many pairs, comparing them all is quickest. */
const FEW_PAIRS = 600;
/** Sorting is quicker than buckets that leave more pairs than this for each sample. */
const PAIRS_PER_SAMPLE = 24;

/** Kept between calls, as a search would otherwise spend more on allocating than on counting. */
let parted = new Float64Array(0);
let bucketed = new Float64Array(0);
let bounds = new Int32Array(0);

/**
 * The area under the ROC curve: the chance that a positive sample outscores a negative one, with a
 * tie counting as half. It is NaN without both classes, or if any score is.
 */
export function auc(scores: Float64Array, labels: Labels): number {
  const samples = scores.length;
  if (parted.length < samples) {
    parted = new Float64Array(samples);
    bucketed = new Float64Array(samples);
    bounds = new Int32Array(samples + 2);
  }

  // The negatives go first. Each score is written to both ends, as a branch would be mispredicted.
  const values = parted;
  let negatives = 0;
  for (let i = 0, last = samples - 1; i < samples; i++) {
    const score = scores[i]!;
    if (Number.isNaN(score)) return NaN;
    const isPositive = Number(labels[i]! > 0);
    values[negatives] = values[last] = score;
    negatives += 1 - isPositive;
    last -= isPositive;
  }

  const pairs = negatives * (samples - negatives);
  const twiceWins =
    pairs <= FEW_PAIRS
      ? byPairs(negatives, samples)
      : (byBuckets(negatives, samples) ?? bySorting(negatives, samples));
  return twiceWins / (2 * pairs);
}

/** Twice the wins of one score against some others. */
function against(score: number, others: Float64Array, start: number, end: number): number {
  let twiceWins = 0;
  for (let i = start; i < end; i++) {
    twiceWins += Number(score > others[i]!) + Number(score >= others[i]!);
  }
  return twiceWins;
}

function byPairs(negatives: number, samples: number): number {
  let twiceWins = 0;
  for (let i = negatives; i < samples; i++) twiceWins += against(parted[i]!, parted, 0, negatives);
  return twiceWins;
}

/**
 * Deals the negatives into buckets of equal width, so that a positive meets only those in its own.
 * It gives up where ties or outliers crowd a bucket.
 */
function byBuckets(negatives: number, samples: number): number | undefined {
  const [values, dealt, starts] = [parted, bucketed, bounds];
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < samples; i++) {
    if (values[i]! < least) least = values[i]!;
    if (values[i]! > most) most = values[i]!;
  }
  const scale = (samples - 1) / (most - least);
  if (!(scale > 0 && scale < Infinity)) return undefined;

  starts.fill(0, 0, samples + 2);
  for (let i = 0; i < negatives; i++) starts[((values[i]! - least) * scale) | 0]!++;
  for (let bucket = 0; bucket < samples; bucket++) starts[bucket + 1]! += starts[bucket]!;
  for (let i = 0; i < negatives; i++) {
    dealt[--starts[((values[i]! - least) * scale) | 0]!] = values[i]!;
  }

  let twiceWins = 0;
  let allowed = PAIRS_PER_SAMPLE * samples;
  for (let i = negatives; i < samples; i++) {
    const bucket = ((values[i]! - least) * scale) | 0;
    const start = starts[bucket]!;
    const end = starts[bucket + 1]!;
    allowed -= end - start;
    if (allowed < 0) return undefined;
    twiceWins += 2 * start + against(values[i]!, dealt, start, end);
  }
  return twiceWins;
}

function bySorting(negatives: number, samples: number): number {
  const sorted = parted;
  sorted.subarray(0, negatives).sort();
  sorted.subarray(negatives, samples).sort();

  let below = 0;
  let notAbove = 0;
  let twiceWins = 0;
  for (let i = negatives; i < samples; i++) {
    const score = sorted[i]!;
    while (below < negatives && sorted[below]! < score) below++;
    while (notAbove < negatives && sorted[notAbove]! <= score) notAbove++;
    twiceWins += below + notAbove;
  }
  return twiceWins;
}
