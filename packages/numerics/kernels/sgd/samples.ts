/** A fold's training samples in single precision, and the order in which an epoch meets them. */
import { longest, padded, rows, samples, table, training, width } from "../batch/batch";
import { take } from "../math/arena";
import { get, item, rowOf } from "../math/vectors";
import { DUE, RATE, SIGN, transposeInto, UPDATE } from "./blocks";

/** The caller writes each epoch's order here, as positions among the training samples. */
export let order: usize = 0;
export let updates: usize = 0;
export let tiles: usize = 0;
export let tileBytes: usize = 0;

/** Sample after sample. Place 0 holds a zero, for padding. */
let singles: usize = 0;
let sampleBytes: usize = 0;
/** For each four places, whether a running fit reads any of them. */
let wanted: usize = 0;

let alpha: f64 = 0;
let done: f64 = 0;
let due: f64 = 0;

export function reserveSamples(): void {
  sampleBytes = (<usize>padded(width)) << 2;
  tileBytes = 4 * sampleBytes;
  order = take(longest);
  updates = take(2 * longest);
  singles = take((padded(width) / 2) * longest);
  tiles = take((padded(width) / 2) * padded(longest));
  wanted = take(width);
}

export function copySamples(penalty: f64): void {
  alpha = penalty;
  done = due = 0;
  for (let i = 0; i < training; i++) store<f32>(singles + sampleBytes * i, 0);
  for (let place = 1; place < width; place++) {
    const column = rowOf(table, samples, place);
    for (let i = 0; i < training; i++) {
      store<f32>(singles + sampleBytes * i + 4 * place, <f32>get(column, <i32>item(rows, i)));
    }
  }
}

export function wantNone(): void {
  memory.fill(wanted, 0, sampleBytes >> 4);
  want(0);
}

@inline
export function want(place: usize): void {
  store<bool>(wanted + (place >> 2), true);
}

/** The last tile is filled up with the last sample. */
@inline
function sampleAt(position: i32): usize {
  return singles + item(order, min(position, training - 1)) * sampleBytes;
}

/** Writes the next epoch's updates and tiles, which all fits share. */
export function schedule(): void {
  for (let i = 0, update = updates; i < training; i++, update += UPDATE) {
    const rate = 1 / (alpha * (sqrt(sqrt(alpha)) / alpha + done++));
    due += rate * alpha;
    store<f32>(update, <f32>get(table, <i32>item(rows, <i32>item(order, i))), SIGN);
    store<f32>(update, <f32>rate, RATE);
    store<f32>(update, <f32>due, DUE);
  }

  for (let i = 0, tile = tiles; i < training; i += 4, tile += tileBytes) {
    const a = sampleAt(i);
    const b = sampleAt(i + 1);
    const c = sampleAt(i + 2);
    const d = sampleAt(i + 3);
    for (let at: usize = 0; at < sampleBytes; at += 16) {
      if (!load<bool>(wanted + (at >> 4))) continue;
      transposeInto(tile + 4 * at, v128.load(a + at), v128.load(b + at), v128.load(c + at), v128.load(d + at));
    }
  }
}
