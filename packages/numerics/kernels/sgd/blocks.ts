/**
 * One epoch of SGD for blocks of four fits, one in each lane.
 *
 * A block is a header, then one gene for each feature of the widest of its fits. A narrower fit is
 * padded with a column of zeros, which adds exactly nothing, so lanes never affect each other.
 * Samples come in tiles: four in a row, held column by column.
 */
import { exponentOf, powerOf, restOf, splat, wholeOf } from "../math/exponential";

// A block's header, in bytes.
export const END = 0;
export const INTERCEPT = 16;
export const HINGE = 32;
export const PRODUCT = 48;
export const DOUBLINGS = 64;
const STEP = 80;
const MARGIN = 96;
const WHOLE = 112;
const REST = 128;
const TAIL = 144;
export const HEADER = 160;

// A gene, in bytes. It ends with its values for each sample of the current tile.
export const COLUMN = 0;
export const WEIGHT = 16;
export const APPLIED = 32;
const VALUES = 48;
export const GENE = 112;

// An update, in bytes.
export const SIGN = 0;
export const RATE = 4;
export const DUE = 8;
export const UPDATE = 12;

@inline
export function transposeInto(target: usize, a: v128, b: v128, c: v128, d: v128): v128 {
  const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  const first = v128.shuffle<f64>(abLow, cdLow, 0, 2);
  v128.store(target, first, 0);
  v128.store(target, v128.shuffle<f64>(abLow, cdLow, 1, 3), 16);
  v128.store(target, v128.shuffle<f64>(abHigh, cdHigh, 0, 2), 32);
  v128.store(target, v128.shuffle<f64>(abHigh, cdHigh, 1, 3), 48);
  return first;
}

/** Takes in each lane's column of a tile, and returns the first sample's values. */
@inline
function refill(gene: usize, tile: usize): v128 {
  return transposeInto(
    gene + VALUES,
    v128.load(tile + load<u32>(gene, COLUMN)),
    v128.load(tile + load<u32>(gene, COLUMN + 4)),
    v128.load(tile + load<u32>(gene, COLUMN + 8)),
    v128.load(tile + load<u32>(gene, COLUMN + 12)),
  );
}

/** Moves a weight by a gradient step and its share of the penalty, and returns it. */
@inline
function descend(gene: usize, value: v128, step: v128, due: v128): v128 {
  const moved = f32x4.add(v128.load(gene, WEIGHT), f32x4.mul(step, value));
  const applied = v128.load(gene, APPLIED);
  const penalty = f32x4.pmin(f32x4.pmax(moved, f32x4.sub(applied, due)), f32x4.add(applied, due));
  const weight = f32x4.sub(moved, penalty);
  v128.store(gene, weight, WEIGHT);
  v128.store(gene, f32x4.sub(applied, penalty), APPLIED);
  return weight;
}

/** Descends for the sample before `slot`, and in the same pass predicts the one in `slot`. */
function advance(first: usize, last: usize, slot: usize, due: v128): void {
  const before = (slot << 4) + VALUES - 16;
  for (let block = first; block < last; ) {
    const end = <usize>load<u32>(block, END);
    const step = v128.load(block, STEP);
    let sum = splat(0);
    for (let gene = block + HEADER; gene < end; gene += GENE) {
      const value = v128.load(gene + before, 16);
      sum = f32x4.add(sum, f32x4.mul(value, descend(gene, v128.load(gene + before), step, due)));
    }
    v128.store(block, sum, MARGIN);
    block = end;
  }
}

/** The same, from the last sample of one tile to the first of the next. */
function advanceInto(first: usize, last: usize, tile: usize, due: v128): void {
  for (let block = first; block < last; ) {
    const end = <usize>load<u32>(block, END);
    const step = v128.load(block, STEP);
    let sum = splat(0);
    for (let gene = block + HEADER; gene < end; gene += GENE) {
      const weight = descend(gene, v128.load(gene, VALUES + 48), step, due);
      sum = f32x4.add(sum, f32x4.mul(refill(gene, tile), weight));
    }
    v128.store(block, sum, MARGIN);
    block = end;
  }
}

function predictFirst(first: usize, last: usize, tile: usize): void {
  for (let block = first; block < last; block = load<u32>(block, END)) {
    let sum = splat(0);
    for (let gene = block + HEADER; gene < load<u32>(block, END); gene += GENE) {
      sum = f32x4.add(sum, f32x4.mul(refill(gene, tile), v128.load(gene, WEIGHT)));
    }
    v128.store(block, sum, MARGIN);
  }
}

function descendLast(first: usize, last: usize, slot: usize, due: v128): void {
  for (let block = first; block < last; block = load<u32>(block, END)) {
    for (let gene = block + HEADER; gene < load<u32>(block, END); gene += GENE) {
      descend(gene, v128.load(gene + 16 * slot, VALUES), v128.load(block, STEP), due);
    }
  }
}

/**
 * Turns the margins into gradient steps, and adds to the loss. That is max(-z, 0) plus
 * log(1 + exp(-|z|)) for the signed margin z. The logarithms are summed as one running product,
 * whose powers of two are counted apart so that it cannot overflow. Three short loops overlap
 * better than one long one.
 */
function assess(first: usize, last: usize, update: usize): void {
  const sign = v128.load32_splat(update, SIGN);
  const signedRate = f32x4.mul(sign, v128.load32_splat(update, RATE));
  for (let block = first; block < last; block = load<u32>(block, END)) {
    const z = f32x4.mul(f32x4.add(v128.load(block, MARGIN), v128.load(block, INTERCEPT)), sign);
    v128.store(block, z, MARGIN);
    const exponent = exponentOf(z);
    v128.store(block, wholeOf(exponent), WHOLE);
    v128.store(block, restOf(exponent), REST);
  }
  for (let block = first; block < last; block = load<u32>(block, END)) {
    v128.store(block, powerOf(v128.load(block, WHOLE), v128.load(block, REST)), TAIL);
  }
  for (let block = first; block < last; block = load<u32>(block, END)) {
    const z = v128.load(block, MARGIN);
    const tail = v128.load(block, TAIL);
    const total = f32x4.add(splat(1), tail);
    const miss = f32x4.div(v128.bitselect(splat(1), tail, f32x4.lt(z, splat(0))), total);
    const step = f32x4.mul(miss, signedRate);
    v128.store(block, step, STEP);
    v128.store(block, f32x4.add(v128.load(block, INTERCEPT), step), INTERCEPT);

    v128.store(block, f32x4.sub(v128.load(block, HINGE), f32x4.pmin(z, splat(0))), HINGE);
    const product = f32x4.mul(v128.load(block, PRODUCT), total);
    const doubled = i32x4.shr_s(i32x4.sub(product, splat(1)), 23);
    v128.store(block, i32x4.sub(product, i32x4.shl(doubled, 23)), PRODUCT);
    v128.store(block, i32x4.add(v128.load(block, DOUBLINGS), doubled), DOUBLINGS);
  }
}

/**
 * Applies the updates, in order, to the blocks from `first` up to `last`. One fit is a chain of
 * dependent operations, so each phase goes over all the blocks, and the processor overlaps them.
 */
export function runBlocks(
  first: usize,
  last: usize,
  updates: usize,
  count: i32,
  tiles: usize,
  tileBytes: usize,
): void {
  predictFirst(first, last, tiles);
  for (let next = 1, update = updates; next <= count; next++, update += UPDATE) {
    assess(first, last, update);
    const due = v128.load32_splat(update, DUE);
    if (next == count) descendLast(first, last, (next - 1) & 3, due);
    else if (next & 3) advance(first, last, next & 3, due);
    else advanceInto(first, last, tiles + tileBytes * (next >> 2), due);
  }
}
