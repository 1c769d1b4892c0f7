/** Counts the pairs that positive samples win, for the area under the ROC curve. See `src/auc.ts`. */
import { releaseAll, take } from "./math/arena";
import { get, item, set, setItem } from "./math/vectors";

/** Up to this many pairs for each sample, comparing them all is quickest. */
const FEW_PAIRS = 16;
/** Sorting is quicker than buckets that leave more pairs than this for each sample. */
const MOST_PAIRS = 64;

export let scores: usize = 0;
export let labels: usize = 0;
/** Each class's scores, once they are parted. */
export let negatives: usize = 0;
export let positives: usize = 0;

let dealt: usize = 0;
let starts: usize = 0;

export function reserve(samples: i32): void {
  releaseAll();
  scores = take(samples);
  labels = take(samples);
  negatives = take(samples + 4);
  positives = take(samples);
  dealt = take(samples + 4);
  starts = take(samples + 1);
}

/** Returns the number of negatives, or -1 if a score is NaN. */
export function part(samples: i32): i32 {
  let low = 0;
  let high = 0;
  for (let i = 0; i < samples; i++) {
    const score = get(scores, i);
    if (isNaN(score)) return -1;
    // Each score is written to both lists, as a branch would be mispredicted.
    set(negatives, low, score);
    set(positives, high, score);
    const isPositive = <i32>(load<u8>(labels + i) > 0);
    low += 1 - isPositive;
    high += isPositive;
  }
  return low;
}

/** Adds twice a score's wins against four others to two running sums. A tie is half a win. */
@inline
function against(sums: v128, score: v128, others: usize): v128 {
  const first = v128.load(others);
  const second = v128.load(others, 16);
  const wins = i64x2.add(f64x2.gt(score, first), f64x2.gt(score, second));
  return i64x2.sub(sums, i64x2.add(wins, i64x2.add(f64x2.ge(score, first), f64x2.ge(score, second))));
}

/** Nothing wins against NaN, so comparisons may run past the end of a list that has this. */
@inline
function close(list: usize, length: i32): void {
  for (let i = 0; i < 4; i++) set(list, length + i, NaN);
}

@inline
function totalOf(sums: v128): i64 {
  return i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
}

function byPairs(low: i32, high: i32): i64 {
  close(negatives, low);
  let sums = i64x2.splat(0);
  for (let i = 0; i < high; i++) {
    const score = f64x2.splat(get(positives, i));
    for (let j = 0; j < low; j += 4) sums = against(sums, score, negatives + 8 * j);
  }
  return totalOf(sums);
}

/** Adding 2^52 rounds to a whole number, which is left in the low bits. */
@inline
function bucketOf(score: f64, least: f64, scale: f64): i32 {
  return <i32>reinterpret<i64>((score - least) * scale + 4503599627370496);
}

/**
 * Deals the negatives into buckets of equal width, so that a positive meets only those in its own.
 * Running on into the next bucket is harmless, as it holds only higher scores.
 */
function byBuckets(low: i32, high: i32): i64 {
  const samples = low + high;
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < samples; i++) {
    if (get(scores, i) < least) least = get(scores, i);
    if (get(scores, i) > most) most = get(scores, i);
  }
  const scale = (samples - 1) / (most - least);
  if (!(scale > 0 && scale < Infinity)) return -1;

  memory.fill(starts, 0, 4 * (samples + 1));
  for (let i = 0; i < low; i++) {
    const bucket = bucketOf(get(negatives, i), least, scale);
    setItem(starts, bucket, item(starts, bucket) + 1);
  }
  for (let bucket = 0, end: usize = 0; bucket <= samples; bucket++) {
    setItem(starts, bucket, (end += item(starts, bucket)));
  }
  for (let i = 0; i < low; i++) {
    const bucket = bucketOf(get(negatives, i), least, scale);
    const place = item(starts, bucket) - 1;
    setItem(starts, bucket, place);
    set(dealt, <i32>place, get(negatives, i));
  }
  close(dealt, low);

  let below: i64 = 0;
  let sums = i64x2.splat(0);
  let allowed = MOST_PAIRS * <i64>samples;
  for (let i = 0; i < high; i++) {
    const bucket = bucketOf(get(positives, i), least, scale);
    const end = <i32>item(starts, bucket + 1);
    let j = <i32>item(starts, bucket);
    below += j;
    allowed -= end - j;
    if (allowed < 0) return -1;
    do sums = against(sums, f64x2.splat(get(positives, i)), dealt + 8 * j);
    while ((j += 4) < end);
  }
  return 2 * below + totalOf(sums);
}

/** Twice the wins, or -1 where ties or outliers crowd a bucket, and sorting would be quicker. */
export function twiceWins(low: i32, high: i32): f64 {
  const areFew = <i64>low * high <= FEW_PAIRS * <i64>(low + high);
  return <f64>(areFew ? byPairs(low, high) : byBuckets(low, high));
}
