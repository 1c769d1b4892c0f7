/**
 * Logistic fits of many subsets on many folds, on the SIMD kernel in `kernels/logistic.ts`. A fit
 * depends on its subset and its fold's training samples alone, down to the last bit.
 */
import { Kernel } from "../kernels/kernel.ts";
import binary from "../kernels/logistic.wasm";
import { labelsAt, range, rowsOf, submatrix } from "../matrix.ts";
import type { Division, Indices, Labels, Matrix } from "../matrix.ts";
import { sum } from "../statistics.ts";
import { margin, type Linear } from "./linear.ts";
import { fitLogistic, MOST_FOR_DIRECT_SOLVE } from "./logistic.ts";

const kernel = new Kernel<{
  begin: (rows: number, features: number, longest: number, widest: number, ridge: number) => number;
  take: (doubles: number) => number;
  enterFold: (rows: number, training: number, heldOut: number) => void;
  dropAnchor: (anchor: number, isFitted: boolean) => void;
  fit: (places: number, count: number, anchor: number, isFitted: boolean, scores: number) => void;
  writeCoefficients: (places: number, target: number) => void;
}>(binary);

/** The subsets that go to the kernel together, and share the cost of laying out each fold. */
const BATCH = 128;
/** With more features than this, an anchor over all of them costs more than it saves. */
const MOST_FOR_ANCHOR = 64;
/** With fewer samples for each feature, the fit to all of them says little of a subset's. */
const SAMPLES_FOR_FITTED_ANCHOR = 10;
/** The kernel writes scores eight at a time. */
const OVERRUN = 8;

const suitsKernel = (subset: Indices) => subset.length <= MOST_FOR_DIRECT_SOLVE;

/** One fit to the given rows for each subset of columns. */
export function fitLogisticSubsets(
  x: Matrix,
  y: Labels,
  rows: Indices,
  subsets: readonly Indices[],
  ridge: number,
): Linear[] {
  const folds = new Folds(x, y, [{ training: rows, test: [] }], ridge);
  const fits: Linear[] = [];
  for (const batch of batches(subsets)) {
    const found = folds.fit(batch.filter(suitsKernel)).lastFits();
    for (const subset of batch) {
      fits.push(
        suitsKernel(subset)
          ? found.next().value!
          : fitLogistic(submatrix(x, rows, subset), labelsAt(y, rows), ridge),
      );
    }
  }
  return fits;
}

/** Returns a function that yields, for each subset, the held-out samples' scores fold after fold. */
export function heldOutLogistic(
  x: Matrix,
  y: Labels,
  divisions: readonly Division[],
  ridge: number,
): (subsets: readonly Indices[]) => Iterable<Float64Array> {
  const folds = new Folds(x, y, divisions, ridge);

  function plainScores(subset: Indices): Float64Array {
    const scores = divisions.flatMap(({ training, test }) => {
      const fit = fitLogistic(submatrix(x, training, subset), labelsAt(y, training), ridge);
      return Array.from(rowsOf(submatrix(x, test, subset)), (sample) => margin(fit, sample));
    });
    return Float64Array.from(scores);
  }

  return function* (subsets) {
    for (const batch of batches(subsets)) {
      const found = folds.fit(batch.filter(suitsKernel)).scores();
      for (const subset of batch) {
        yield suitsKernel(subset) ? found.next().value! : plainScores(subset);
      }
    }
  };
}

function* batches(subsets: readonly Indices[]): Generator<readonly Indices[]> {
  for (let first = 0; first < subsets.length; first += BATCH) {
    yield subsets.slice(first, first + BATCH);
  }
}

/** What the batches of one search have in common. It keeps nothing in the kernel between them. */
class Folds {
  /** Each fold's training rows, and then its test rows. */
  readonly #rows: readonly Uint32Array[];
  readonly #anchors: Float64Array[] = [];
  readonly #heldOut: number;

  constructor(
    private readonly x: Matrix,
    private readonly y: Labels,
    private readonly divisions: readonly Division[],
    private readonly ridge: number,
  ) {
    this.#rows = divisions.map(({ training, test }) => new Uint32Array(training.concat(test)));
    this.#heldOut = sum(divisions.map(({ test }) => test.length));
  }

  fit(subsets: readonly Indices[]) {
    const { x, divisions } = this;
    const { begin, take, enterFold, dropAnchor, fit, writeCoefficients } = kernel.functions;
    const isAnchored = x.columns <= MOST_FOR_ANCHOR;
    const used = isAnchored ? range(x.columns) : [...new Set(subsets.flat())];
    const widest = Math.max(isAnchored ? x.columns : 0, ...subsets.map(({ length }) => length));
    const longest = this.#rows.reduce((most, { length }) => Math.max(most, length), 0);
    const anchorSize = (used.length + 1) * (used.length + 2);
    const [size, stride] = [widest + 1, this.#heldOut + OVERRUN];

    const table = begin(x.rows, used.length, longest, widest, this.ridge) >>> 0;
    const [rows, places, anchor, scores, coefficients] = [
      take(longest) >>> 0,
      take(subsets.length * size) >>> 0,
      isAnchored ? take(anchorSize) >>> 0 : 0,
      take(subsets.length * stride) >>> 0,
      take(subsets.length * size) >>> 0,
    ];
    const memory = kernel.reserve(0);
    const [doubles, words] = [new Float64Array(memory), new Uint32Array(memory)];

    this.#writeTable(doubles.subarray(table / 8), used);
    const placeOf = new Map(used.map((column, index) => [column, index + 1]));
    for (const [index, subset] of subsets.entries()) {
      words.set([0, ...subset.map((column) => placeOf.get(column)!)], places / 4 + index * size);
    }

    let scored = 0;
    for (const [fold, { training, test }] of divisions.entries()) {
      words.set(this.#rows[fold]!, rows / 4);
      enterFold(rows, training.length, test.length);
      const isFitted = training.length >= SAMPLES_FOR_FITTED_ANCHOR * x.columns;
      if (this.#anchors[fold]) doubles.set(this.#anchors[fold], anchor / 8);
      else if (isAnchored) {
        dropAnchor(anchor, isFitted);
        this.#anchors[fold] = doubles.slice(anchor / 8, anchor / 8 + anchorSize);
      }

      for (let index = 0; index < subsets.length; index++) {
        const own = places + 4 * index * size;
        const target = scores + 8 * (index * stride + scored);
        fit(own, subsets[index]!.length + 1, anchor, isFitted, target);
        if (fold === divisions.length - 1) writeCoefficients(own, coefficients + 8 * index * size);
      }
      scored += test.length;
    }

    // Both are copies, as whoever reads them may call the kernel again.
    const part = (start: number, length: number) => doubles.slice(start, start + length);
    return {
      scores: () => subsets.map((_, index) => part(scores / 8 + index * stride, scored)).values(),
      lastFits: () =>
        subsets
          .map(({ length }, index): Linear => {
            const start = coefficients / 8 + index * size;
            return { weights: part(start + 1, length), intercept: doubles[start]! };
          })
          .values(),
    };
  }

  #writeTable(table: Float64Array, used: Indices): void {
    const { rows, columns, values } = this.x;
    for (let row = 0; row < rows; row++) {
      table[row] = this.y[row] ? 1 : -1;
      for (let j = 0; j < used.length; j++) {
        table[(j + 1) * rows + row] = values[row * columns + used[j]!]!;
      }
    }
  }
}
