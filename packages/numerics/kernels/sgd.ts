/**
 * L1 logistic SGD for many subsets of features at once, in single precision, one subset per lane.
 * `src/models/sgd.ts` states the method, and `src/models/sgd-lanes.ts` calls this.
 *
 * All fits advance an epoch at a time. When one stops, the rest are packed afresh, widest first, so
 * that no lane idles behind a slower neighbour.
 */
import {
  heldOut,
  longest,
  padded,
  placesOf,
  rows,
  samples,
  scoresOf,
  sizeOf,
  subsets,
  sumsOf,
  table,
  training,
  widest,
  width,
} from "./batch/batch";
import { take } from "./math/arena";
import { combine, get, item, rowOf, set, setItem } from "./math/vectors";
import {
  APPLIED,
  COLUMN,
  DOUBLINGS,
  END,
  GENE,
  HEADER,
  HINGE,
  INTERCEPT,
  PRODUCT,
  runBlocks,
  WEIGHT,
} from "./sgd/blocks";
import {
  copySamples,
  order,
  reserveSamples,
  schedule,
  tileBytes,
  tiles,
  updates,
  want,
  wantNone,
} from "./sgd/samples";

export * from "./batch/exports";
export { order };

const LANES = 4;
const PATIENCE = 5;
/** Blocks run in groups of about this many bytes, which fit a first-level cache. */
const GROUP: usize = 16384;

/** For each subset, the epochs of its latest fit. */
export let epochs: usize = 0;
/** For each subset: the address of its lane or 0, its best mean loss, and its epochs since. */
let lanes: usize = 0;
let bests: usize = 0;
let stalls: usize = 0;

let running: usize = 0;
let runningCount = 0;
let epochsDone = 0;
/** Two areas for blocks are used in turn. */
let area: usize = 0;
let areaEnd: usize = 0;
let spareArea: usize = 0;

/** The held-out samples, column after column, and what it takes to score them. */
let held: usize = 0;
let columns: usize = 0;
let weights: usize = 0;

export function begin(): void {
  reserveSamples();
  epochs = take(subsets);
  lanes = take(subsets);
  bests = take(subsets);
  stalls = take(subsets);
  running = take(subsets);
  held = take(width * padded(longest));
  columns = take(widest + 1);
  weights = take(widest + 1);

  // No later packing needs more room than the first.
  enlist();
  let bytes: usize = 0;
  for (let i = 0; i < subsets; i += LANES) bytes += blockBytes(i);
  area = take(<i32>(bytes >> 3));
  spareArea = take(<i32>(bytes >> 3));
}

function enlist(): void {
  runningCount = 0;
  for (let size = widest + 1; size > 0; size--) {
    for (let subset = 0; subset < subsets; subset++) {
      if (sizeOf(subset) == size) setItem(running, runningCount++, subset);
    }
  }
}

@inline
function blockBytes(firstFit: i32): i32 {
  return HEADER + GENE * (sizeOf(<i32>item(running, firstFit)) - 1);
}

export function enterFold(alpha: f64): void {
  copySamples(alpha);
  for (let place = 0; place < width; place++) {
    const source = rowOf(table, samples, place);
    const target = rowOf(held, padded(heldOut), place);
    for (let i = 0; i < heldOut; i++) {
      set(target, i, place ? get(source, <i32>item(rows, training + i)) : 1);
    }
  }
  for (let subset = 0; subset < subsets; subset++) {
    setItem(lanes, subset, 0);
    setItem(stalls, subset, 0);
    set(bests, subset, Infinity);
  }
  epochsDone = 0;
  enlist();
  pack();
}

function pack(): void {
  areaEnd = spareArea;
  spareArea = area;
  area = areaEnd;
  wantNone();
  for (let first = 0; first < runningCount; first += LANES) {
    const block = areaEnd;
    areaEnd += blockBytes(first);
    memory.fill(block, 0, areaEnd - block);
    store<u32>(block, <u32>areaEnd, END);
    v128.store(block, f32x4.splat(1), PRODUCT);
    for (let fit = first; fit < min(first + LANES, runningCount); fit++) {
      move(<i32>item(running, fit), block + 4 * (fit - first));
    }
  }
}

function move(subset: i32, lane: usize): void {
  const old = item(lanes, subset);
  setItem(lanes, subset, lane);
  if (old) store<f32>(lane, load<f32>(old, INTERCEPT), INTERCEPT);
  const places = placesOf(subset);
  for (let j = 1, size = sizeOf(subset), gene: usize = HEADER; j < size; j++, gene += GENE) {
    want(item(places, j));
    store<u32>(lane + gene, 16 * <u32>item(places, j), COLUMN);
    if (!old) continue;
    store<f32>(lane + gene, load<f32>(old + gene, WEIGHT), WEIGHT);
    store<f32>(lane + gene, load<f32>(old + gene, APPLIED), APPLIED);
  }
}

/** A fit's summed loss over the epoch just run. The sum starts again from zero. */
function takeLoss(lane: usize): f64 {
  const logarithms = Math.log(load<f32>(lane, PRODUCT)) + <f64>load<u32>(lane, DOUBLINGS) * Math.LN2;
  const loss = <f64>load<f32>(lane, HINGE) + logarithms;
  store<f32>(lane, 0, HINGE);
  store<f32>(lane, 1, PRODUCT);
  store<u32>(lane, 0, DOUBLINGS);
  return loss;
}

function stopsNow(subset: i32, tolerance: f64): bool {
  const meanLoss = takeLoss(item(lanes, subset)) / training;
  const best = get(bests, subset);
  const stalled = meanLoss <= best - tolerance ? 0 : <i32>item(stalls, subset) + 1;
  setItem(stalls, subset, stalled);
  set(bests, subset, min(best, meanLoss));
  return stalled >= PATIENCE;
}

/** Scores are summed in double precision with the intercept last, as `margin` sums them. */
function finish(subset: i32): void {
  const lane = item(lanes, subset);
  const size = sizeOf(subset);
  const sums = sumsOf(subset);
  for (let term = 0; term < size; term++) {
    const j = term + 1 < size ? term + 1 : 0;
    const weight = <f64>load<f32>(j ? lane + HEADER + term * GENE + WEIGHT : lane + INTERCEPT);
    set(sums, j, get(sums, j) + weight);
    set(weights, term, weight);
    setItem(columns, term, rowOf(held, padded(heldOut), <i32>item(placesOf(subset), j)));
  }
  combine(columns, weights, size, 0, (<usize>padded(heldOut)) << 3, scoresOf(subset));
  setItem(epochs, subset, epochsDone);
}

/** Runs one epoch in the order at `order`, and returns how many fits go on. */
export function epoch(mostEpochs: f64, tolerance: f64): i32 {
  schedule();
  // Groups are equal in size, as a last one with few blocks would have little to overlap.
  const share = (areaEnd - area) / ((areaEnd - area) / GROUP + 1);
  for (let first = area, last = area; first < areaEnd; first = last) {
    do last = load<u32>(last, END);
    while (last < areaEnd && last - first < share);
    runBlocks(first, last, updates, training, tiles, tileBytes);
  }
  epochsDone++;

  const before = runningCount;
  runningCount = 0;
  for (let fit = 0; fit < before; fit++) {
    const subset = <i32>item(running, fit);
    if (stopsNow(subset, tolerance) || epochsDone >= mostEpochs) finish(subset);
    else setItem(running, runningCount++, subset);
  }
  if (runningCount < before) pack();
  return runningCount;
}
