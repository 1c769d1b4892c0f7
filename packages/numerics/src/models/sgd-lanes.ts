/** Many SGD fits at once, in single precision, on the SIMD kernel in `kernels/sgd.ts`. */
import { Kernel } from "../kernels/kernel.ts";
import binary from "../kernels/sgd.wasm";
import type { Indices, Labels, Matrix } from "../matrix.ts";
import { learningRate, StoppingRule, type SgdFit, type SgdSettings } from "./sgd.ts";

const kernel = new Kernel<{
  epoch(updates: number, updatesEnd: number, first: number, last: number): void;
}>(binary);

// The kernel's layout, in words of four bytes.
const LANES = 4;
const [END, INTERCEPT, HINGE, PRODUCT, DOUBLINGS, HEADER] = [0, 4, 8, 12, 16, 24];
const [COLUMN, WEIGHT, APPLIED, GENE] = [0, 4, 8, 16];
const UPDATE = 4;

/** Blocks go to the kernel in batches of about this many words, which fit a first-level cache. */
const BATCH = 4096;

interface Fit {
  /** The byte offset of each of its features within a row. */
  readonly offsets: Indices;
  readonly weights: Float64Array;
  readonly applied: Float64Array;
  readonly rule: StoppingRule;
  intercept: number;
  epochs: number;
}

interface Memory {
  readonly floats: Float32Array;
  readonly words: Uint32Array;
}

/**
 * Fits each subset of columns to the given rows. All fits advance an epoch at a time, and those
 * still running are packed afresh for each, so no lane idles behind a slower neighbour.
 */
export function fitSgdLanes(
  x: Matrix,
  y: Labels,
  rows: Indices,
  subsets: readonly Indices[],
  settings: SgdSettings,
): SgdFit[] {
  const used = [...new Set(subsets.flat())];
  // Column 0 of the kernel's copy holds zeros, for padding.
  const stride = used.length + 1;
  const offsetOf = new Map(used.map((column, index) => [column, 4 * (index + 1)]));
  const fits = subsets.map((subset): Fit => ({
    offsets: subset.map((column) => offsetOf.get(column)!),
    weights: new Float64Array(subset.length),
    applied: new Float64Array(subset.length),
    rule: new StoppingRule(settings.tolerance),
    intercept: 0,
    epochs: 0,
  }));
  let running = fits.toSorted((a, b) => b.offsets.length - a.offsets.length);

  const updates = LANES * Math.ceil((rows.length * stride) / LANES);
  const blocks = updates + UPDATE * rows.length;
  const buffer = kernel.reserve(4 * (blocks + BATCH + blockSize(running[0])));
  const memory = { floats: new Float32Array(buffer), words: new Uint32Array(buffer) };
  const { floats, words } = memory;

  for (const [index, row] of rows.entries()) {
    floats[index * stride] = 0;
    for (let j = 0; j < used.length; j++) {
      floats[index * stride + j + 1] = x.values[row * x.columns + used[j]!]!;
    }
  }

  let due = 0;
  for (let epoch = 0; epoch < settings.epochs && running.length > 0; epoch++) {
    for (const [step, index] of settings.order(epoch).entries()) {
      const rate = learningRate(settings.alpha, epoch * rows.length + step);
      due += rate * settings.alpha;
      const update = updates + UPDATE * step;
      words[update] = 4 * index * stride;
      floats[update + 1] = y[rows[index]!] ? 1 : -1;
      floats[update + 2] = rate;
      floats[update + 3] = due;
    }
    const losses = runEpoch(memory, running, updates, blocks);
    running = running.filter((fit, index) => !fit.rule.stopsAfter(losses[index]! / rows.length));
  }
  return fits.map(({ weights, intercept, epochs }) => ({ weights, intercept, epochs }));
}

function blockSize(widest: Fit | undefined): number {
  return HEADER + GENE * (widest?.offsets.length ?? 0);
}

/** Advances fits, which come widest first, by one epoch. Returns the summed loss of each. */
function runEpoch(memory: Memory, fits: readonly Fit[], updates: number, blocks: number): number[] {
  const losses: number[] = [];
  for (let next = 0; next < fits.length;) {
    const lanes: number[] = [];
    let end = blocks;
    while (next + lanes.length < fits.length && end - blocks < BATCH) {
      const block = end;
      const members = fits.slice(next + lanes.length, next + lanes.length + LANES);
      end += blockSize(members[0]);
      memory.words.fill(0, block, end);
      memory.words[block + END] = 4 * end;
      memory.floats.fill(1, block + PRODUCT, block + PRODUCT + LANES);
      for (const [lane, fit] of members.entries()) lanes.push(pack(memory, fit, block + lane));
    }
    kernel.functions.epoch(4 * updates, 4 * blocks, 4 * blocks, 4 * end);
    for (const lane of lanes) losses.push(unpack(memory, fits[next++]!, lane));
  }
  return losses;
}

function pack({ floats, words }: Memory, fit: Fit, lane: number): number {
  floats[lane + INTERCEPT] = fit.intercept;
  for (let j = 0, gene = lane + HEADER; j < fit.offsets.length; j++, gene += GENE) {
    words[gene + COLUMN] = fit.offsets[j]!;
    floats[gene + WEIGHT] = fit.weights[j]!;
    floats[gene + APPLIED] = fit.applied[j]!;
  }
  return lane;
}

/** Takes a fit's state back, and returns its summed loss. */
function unpack({ floats, words }: Memory, fit: Fit, lane: number): number {
  fit.epochs++;
  fit.intercept = floats[lane + INTERCEPT]!;
  for (let j = 0, gene = lane + HEADER; j < fit.offsets.length; j++, gene += GENE) {
    fit.weights[j] = floats[gene + WEIGHT]!;
    fit.applied[j] = floats[gene + APPLIED]!;
  }
  const logarithms = Math.log(floats[lane + PRODUCT]!) + words[lane + DOUBLINGS]! * Math.LN2;
  return floats[lane + HINGE]! + logarithms;
}
