/**
 * One epoch of L1 logistic SGD for many feature subsets at once, one subset per lane.
 * `src/models/sgd.ts` states the method, and `src/models/sgd-lanes.ts` lays out the memory.
 *
 * A block is four fits: a header, then one gene for each feature of the widest of them. A narrower
 * fit is padded with a column of zeros, which adds exactly nothing, so lanes never affect each other.
 */
import { splat, tailOf } from "./math/exponential";

// A block's header, in bytes.
const END = 0;
const INTERCEPT = 16;
const HINGE = 32;
const PRODUCT = 48;
const DOUBLINGS = 64;
const STEP = 80;
const HEADER = 96;

// A gene, in bytes.
const COLUMN = 0;
const WEIGHT = 16;
const APPLIED = 32;
const VALUE = 48;
const GENE = 64;

// An update, in bytes.
const ROW = 0;
const SIGN = 4;
const RATE = 8;
const DUE = 12;
const UPDATE = 16;

/** Reads each lane's features from the row, and leaves the margins in STEP. */
@inline
function predict(block: usize, end: usize, row: usize): void {
  let sum = splat(0);
  for (let gene = block + HEADER; gene < end; gene += GENE) {
    let value = v128.load32_zero(row + load<u32>(gene, COLUMN));
    value = v128.load32_lane(row + load<u32>(gene, COLUMN + 4), value, 1);
    value = v128.load32_lane(row + load<u32>(gene, COLUMN + 8), value, 2);
    value = v128.load32_lane(row + load<u32>(gene, COLUMN + 12), value, 3);
    v128.store(gene, value, VALUE);
    sum = f32x4.add(sum, f32x4.mul(value, v128.load(gene, WEIGHT)));
  }
  v128.store(block, f32x4.add(sum, v128.load(block, INTERCEPT)), STEP);
}

/**
 * Turns the margins in STEP into gradient steps, and adds to the loss. That is max(-z, 0) plus
 * log(1 + exp(-|z|)) for the signed margin z. The logarithms are summed as one running product,
 * whose powers of two are counted apart so that it cannot overflow.
 */
@inline
function assess(block: usize, sign: v128, signedRate: v128): void {
  const z = f32x4.mul(v128.load(block, STEP), sign);
  const tail = tailOf(z);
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

@inline
function descend(block: usize, end: usize, due: v128): void {
  const step = v128.load(block, STEP);
  for (let gene = block + HEADER; gene < end; gene += GENE) {
    const moved = f32x4.add(v128.load(gene, WEIGHT), f32x4.mul(step, v128.load(gene, VALUE)));
    const applied = v128.load(gene, APPLIED);
    const penalty = f32x4.pmin(f32x4.pmax(moved, f32x4.sub(applied, due)), f32x4.add(applied, due));
    v128.store(gene, f32x4.sub(moved, penalty), WEIGHT);
    v128.store(gene, f32x4.sub(applied, penalty), APPLIED);
  }
}

/**
 * Applies the updates, in order, to the blocks from `first` up to `last`. One fit is a chain of
 * dependent operations, so each phase goes over all the blocks, and the processor overlaps them.
 */
export function epoch(updates: usize, updatesEnd: usize, first: usize, last: usize): void {
  for (let update = updates; update < updatesEnd; update += UPDATE) {
    const row = <usize>load<u32>(update, ROW);
    const sign = v128.load32_splat(update, SIGN);
    const signedRate = f32x4.mul(sign, v128.load32_splat(update, RATE));
    const due = v128.load32_splat(update, DUE);

    for (let block = first; block < last; block = load<u32>(block, END)) {
      predict(block, load<u32>(block, END), row);
    }
    for (let block = first; block < last; block = load<u32>(block, END)) {
      assess(block, sign, signedRate);
    }
    for (let block = first; block < last; block = load<u32>(block, END)) {
      descend(block, load<u32>(block, END), due);
    }
  }
}
