/** Hands subsets and folds to a kernel that fits linear models. See `kernels/batch/batch.ts`. */
import type { Address, Kernel } from "../kernels/kernel.ts";
import type { Division, Indices, Labels, Matrix } from "../matrix.ts";
import type { Linear } from "./linear.ts";

export interface BatchExports {
  openTable: (samples: number, features: number, longest: number) => void;
  openSubsets: (count: number, coefficients: number, widest: number, scores: number) => void;
  nextFold: (training: number, heldOut: number) => void;
  table: Address;
  rows: Address;
  starts: Address;
  places: Address;
  sums: Address;
  scores: Address;
  stride: { readonly value: number };
}

/** One subset's cross-validation. Its coefficients are summed over the folds. */
export interface Validation extends Linear {
  /** Those of the held-out samples, fold after fold. */
  readonly scores: Float64Array;
}

/** Subsets that go to a kernel together share the cost of laying out each fold. */
const MOST_SUBSETS = 512;
/** A kernel's memory never shrinks, so a batch's table and its scores each keep to this many numbers. */
const MOST_CELLS = 2 ** 23;

/** For each batch, call `open`, then `enter` for each fold, and then `results`. */
export class Batches {
  /** Each fold's training rows, and then its test rows. */
  readonly #rows: readonly Uint32Array[];
  #longest = 0;
  #heldOut = 0;

  constructor(
    private readonly kernel: Kernel<BatchExports>,
    private readonly x: Matrix,
    private readonly y: Labels,
    private readonly folds: readonly Division[],
  ) {
    this.#rows = folds.map(({ training, test }) => {
      this.#longest = Math.max(this.#longest, training.length + test.length);
      this.#heldOut += test.length;
      return new Uint32Array(training.concat(test));
    });
  }

  /** Yields the results of `run` on one batch of the subsets after another. */
  *each<Result>(
    subsets: readonly Indices[],
    run: (batch: readonly Indices[]) => readonly Result[],
  ) {
    for (let first = 0; first < subsets.length;) {
      const batch = subsets.slice(first, first + MOST_SUBSETS);
      batch.length = this.#roomFor(batch);
      yield* run(batch);
      first += batch.length;
    }
  }

  /** How many of the subsets fit in a batch, counted from the first, which always does. */
  #roomFor(subsets: readonly Indices[]): number {
    const { rows, columns } = this.x;
    let genes = 0;
    for (let index = 0; index < subsets.length; index++) {
      genes += subsets[index]!.length;
      const cells = Math.max(rows * Math.min(genes, columns), (index + 1) * this.#heldOut);
      if (index > 0 && cells > MOST_CELLS) return index;
    }
    return subsets.length;
  }

  /** The kernel's table holds the `leading` columns, and after them any others in use. */
  open(subsets: readonly Indices[], leading: Indices = []): void {
    const { kernel, x } = this;
    const used = [...leading];
    const placeOf = new Uint32Array(x.columns);
    for (const [index, column] of leading.entries()) placeOf[column] = index + 1;

    const starts = [0];
    const places: number[] = [];
    let widest = leading.length;
    for (const subset of subsets) {
      places.push(0);
      for (const column of subset) places.push((placeOf[column] ||= used.push(column)));
      starts.push(places.length);
      widest = Math.max(widest, subset.length);
    }

    const batch = kernel.functions;
    batch.openTable(x.rows, used.length, this.#longest);
    batch.openSubsets(subsets.length, places.length, widest, this.#heldOut);
    kernel.wordsAt(batch.starts).set(starts);
    kernel.wordsAt(batch.places).set(places);
    writeTable(kernel.doublesAt(batch.table), x, this.y, used);
  }

  enter(fold: number): void {
    const batch = this.kernel.functions;
    const { training, test } = this.folds[fold]!;
    this.kernel.wordsAt(batch.rows).set(this.#rows[fold]!);
    batch.nextFold(training.length, test.length);
  }

  /** These are copies, as whoever reads them may call the kernel again. */
  results(subsets: readonly Indices[]): Validation[] {
    const { kernel } = this;
    const batch = kernel.functions;
    const stride = batch.stride.value;
    const starts = kernel.wordsAt(batch.starts);
    const scores = kernel.doublesAt(batch.scores).slice(0, subsets.length * stride);
    const sums = kernel.doublesAt(batch.sums).slice(0, starts[subsets.length]);
    return subsets.map((_, index) => ({
      scores: scores.subarray(index * stride, index * stride + this.#heldOut),
      intercept: sums[starts[index]!]!,
      weights: sums.subarray(starts[index]! + 1, starts[index + 1]),
    }));
  }
}

function writeTable(table: Float64Array, x: Matrix, y: Labels, used: Indices): void {
  const { rows, columns, values } = x;
  for (let row = 0; row < rows; row++) {
    table[row] = y[row] ? 1 : -1;
    for (let j = 0; j < used.length; j++) {
      table[(j + 1) * rows + row] = values[row * columns + used[j]!]!;
    }
  }
}
