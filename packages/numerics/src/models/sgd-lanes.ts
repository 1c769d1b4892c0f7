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

const END = 0;
const INTERCEPT = 4;
const HINGE = 8;
const PRODUCT = 12;
const DOUBLINGS = 16;
const HEADER = 24;

const COLUMN = 0;
const WEIGHT = 4;
const APPLIED = 8;
const GENE = 16;

const UPDATE = 4;

/** Blocks go to the kernel in batches of about this many words, which fit a first-level cache. */
const BATCH = 4096;

/** Fits are packed afresh once no more than this share of the lanes is still running. */
const LEAST_BUSY = 0.9;

interface Fit {
  readonly columns: Indices;
  readonly rule: StoppingRule;
  /** The word at which its lane of a block starts, or 0 before it has one. */
  lane: number;
  result: SgdFit | undefined;
}

/**
 * Fits each subset of columns to the given rows. All fits advance an epoch at a time, and those
 * still running are packed closer as others stop, so few lanes idle behind a slower neighbour.
 */
export function fitSgdLanes(
  x: Matrix,
  y: Labels,
  rows: Indices,
  subsets: readonly Indices[],
  settings: SgdSettings,
): SgdFit[] {
  const fits = subsets.map((columns): Fit => ({
    columns,
    rule: new StoppingRule(settings.tolerance),
    lane: 0,
    result: undefined,
  }));
  let running = fits.toSorted((a, b) => b.columns.length - a.columns.length);
  const lanes = new Lanes(x, y, rows, running);
  let packed = Infinity;

  for (let epochs = 1; running.length > 0; epochs++) {
    if (running.length <= LEAST_BUSY * packed) {
      lanes.pack(running);
      packed = running.length;
    }
    lanes.schedule(settings.order(epochs - 1), settings.alpha);
    lanes.run();
    running = running.filter((fit) => {
      const stops = fit.rule.stopsAfter(lanes.takeLoss(fit) / rows.length);
      if (stops || epochs >= settings.epochs) fit.result = lanes.resultOf(fit, epochs);
      return !fit.result;
    });
  }
  return fits.map(({ result }) => result!);
}

function blockSize(widest: Fit): number {
  return HEADER + GENE * widest.columns.length;
}

/** The kernel's memory: the samples, an epoch's updates, and two areas for blocks, used in turn. */
class Lanes {
  readonly #floats: Float32Array;
  readonly #words: Uint32Array;
  /** Where each column is in the kernel's copy of a sample. Place 0 holds a zero, for padding. */
  readonly #places: Uint32Array;
  readonly #stride: number;
  readonly #signs: readonly number[];
  readonly #updates: number;
  readonly #updatesEnd: number;
  #spareArea: number;
  #area: number;
  #batchEnds: number[] = [];
  #done = 0;
  #due = 0;

  /** Here and in `pack`, fits come widest first. */
  constructor(x: Matrix, y: Labels, rows: Indices, fits: readonly Fit[]) {
    const used: number[] = [];
    this.#places = new Uint32Array(x.columns);
    for (const { columns } of fits) {
      for (const column of columns) this.#places[column] ||= used.push(column);
    }
    this.#stride = used.length + 1;
    this.#signs = rows.map((row) => (y[row] ? 1 : -1));

    // No later packing needs more room than the first.
    let room = 0;
    for (let index = 0; index < fits.length; index += LANES) room += blockSize(fits[index]!);
    this.#updates = LANES * Math.ceil((rows.length * this.#stride) / LANES);
    this.#updatesEnd = this.#updates + UPDATE * rows.length;
    this.#area = this.#updatesEnd;
    this.#spareArea = this.#area + room;
    const buffer = kernel.reserve(4 * (this.#spareArea + room));
    this.#floats = new Float32Array(buffer);
    this.#words = new Uint32Array(buffer);

    for (let index = 0; index < rows.length; index++) {
      this.#copySample(x.values, rows[index]! * x.columns, used, index * this.#stride);
    }
  }

  #copySample(values: Float64Array, from: number, used: Indices, to: number): void {
    const floats = this.#floats;
    floats[to] = 0;
    for (let j = 0; j < used.length; j++) floats[to + j + 1] = values[from + used[j]!]!;
  }

  /** Moves the fits into new blocks, side by side. */
  pack(fits: readonly Fit[]): void {
    [this.#area, this.#spareArea] = [this.#spareArea, this.#area];
    this.#batchEnds = [];
    let batch = this.#area;
    let end = this.#area;

    for (let first = 0; first < fits.length; first += LANES) {
      const block = end;
      end += blockSize(fits[first]!);
      this.#words.fill(0, block, end);
      this.#words[block + END] = 4 * end;
      for (let lane = 0; lane < LANES; lane++) {
        this.#floats[block + lane + PRODUCT] = 1;
        if (first + lane < fits.length) this.#move(fits[first + lane]!, block + lane);
      }
      if (end - batch >= BATCH || first + LANES >= fits.length) this.#batchEnds.push((batch = end));
    }
  }

  #move(fit: Fit, lane: number): void {
    const words = this.#words;
    const { columns, lane: old } = fit;
    fit.lane = lane;
    if (old) words[lane + INTERCEPT] = words[old + INTERCEPT]!;
    for (let j = 0, gene = HEADER; j < columns.length; j++, gene += GENE) {
      words[lane + gene + COLUMN] = 4 * this.#places[columns[j]!]!;
      if (!old) continue;
      words[lane + gene + WEIGHT] = words[old + gene + WEIGHT]!;
      words[lane + gene + APPLIED] = words[old + gene + APPLIED]!;
    }
  }

  /** Writes the next epoch's updates, which all fits share. */
  schedule(order: Indices, alpha: number): void {
    const floats = this.#floats;
    const words = this.#words;
    for (let step = 0, update = this.#updates; step < order.length; step++, update += UPDATE) {
      const rate = learningRate(alpha, this.#done++);
      this.#due += rate * alpha;
      words[update] = 4 * order[step]! * this.#stride;
      floats[update + 1] = this.#signs[order[step]!]!;
      floats[update + 2] = rate;
      floats[update + 3] = this.#due;
    }
  }

  run(): void {
    let start = this.#area;
    for (const end of this.#batchEnds) {
      kernel.functions.epoch(4 * this.#updates, 4 * this.#updatesEnd, 4 * start, 4 * end);
      start = end;
    }
  }

  /** A fit's summed loss over the epoch just run. The sum starts again from zero. */
  takeLoss({ lane }: Fit): number {
    const floats = this.#floats;
    const words = this.#words;
    const logarithms = Math.log(floats[lane + PRODUCT]!) + words[lane + DOUBLINGS]! * Math.LN2;
    const loss = floats[lane + HINGE]! + logarithms;
    floats[lane + HINGE] = 0;
    floats[lane + PRODUCT] = 1;
    words[lane + DOUBLINGS] = 0;
    return loss;
  }

  resultOf({ columns, lane }: Fit, epochs: number): SgdFit {
    const weights = new Float64Array(columns.length);
    for (let j = 0; j < weights.length; j++) {
      weights[j] = this.#floats[lane + HEADER + j * GENE + WEIGHT]!;
    }
    return { weights, intercept: this.#floats[lane + INTERCEPT]!, epochs };
  }
}
