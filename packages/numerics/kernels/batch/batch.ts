/**
 * What the kernels that cross-validate linear models have in common: a table, subsets of its
 * columns, the current fold, and room for the results. `src/models/batch.ts` fills and reads these.
 */
import { releaseAll, take } from "../math/arena";
import { item, rowOf } from "../math/vectors";

/** Column after column, with every sample. Place 0 holds 1 or -1, for the label. */
export let table: usize = 0;
export let samples = 0;
export let width = 0;

/** Each subset is a run of `places` in the table, which opens with 0, for the intercept. */
export let subsets = 0;
export let starts: usize = 0;
export let places: usize = 0;
export let widest = 0;
/** For each item of `places`, its coefficient summed over the folds. */
export let sums: usize = 0;

/** The fold's training samples, and then its held-out ones: at most `longest` in all. */
export let rows: usize = 0;
export let longest = 0;
export let training = 0;
export let heldOut = 0;

/** Subset after subset, `stride` apart, and within each fold after fold. */
export let scores: usize = 0;
export let stride = 0;
let scored = 0;

/** Loops over samples take eight at a time. */
@inline
export function padded(count: i32): i32 {
  return (count + 7) & ~7;
}

/** Forgets all that came before, and makes room. */
export function openTable(sampleCount: i32, features: i32, mostRows: i32): void {
  releaseAll();
  samples = sampleCount;
  width = features + 1;
  longest = mostRows;
  table = take(samples * width);
  rows = take(longest);
}

export function openSubsets(count: i32, coefficients: i32, mostFeatures: i32, scoreCount: i32): void {
  subsets = count;
  widest = mostFeatures;
  starts = take(count + 1);
  places = take(coefficients);
  sums = take(coefficients);
  memory.fill(sums, 0, (<usize>coefficients) << 3);
  // A fold's scores may overrun by their padding, which the next fold's then replace.
  stride = scoreCount + 8;
  scores = take(count * stride);
  scored = heldOut = 0;
}

export function nextFold(trainingCount: i32, heldOutCount: i32): void {
  scored += heldOut;
  training = trainingCount;
  heldOut = heldOutCount;
}

/** The number of a subset's coefficients, the intercept included. */
@inline
export function sizeOf(subset: i32): i32 {
  return <i32>(item(starts, subset + 1) - item(starts, subset));
}

@inline
export function placesOf(subset: i32): usize {
  return places + (item(starts, subset) << 2);
}

@inline
export function sumsOf(subset: i32): usize {
  return sums + (item(starts, subset) << 3);
}

@inline
export function scoresOf(subset: i32): usize {
  return rowOf(scores, stride, subset) + ((<usize>scored) << 3);
}
