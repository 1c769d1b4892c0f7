/**
 * Logistic regression with an elastic-net penalty, by coordinate descent on a quadratic
 * approximation (Friedman et al. 2010). As in glmnet, it minimises the mean log loss plus
 * `penalty * (l1 * |w|₁ + (1 - l1) * |w|² / 2)` over standardised features.
 */
import { addScaled, dot, labelsAt, range, rowOf, rowsOf, submatrix } from "../matrix.ts";
import type { Division, Labels, Matrix } from "../matrix.ts";
import { transposed } from "../preparation/columns.ts";
import { scaledBy, unscaled } from "../preparation/scaled.ts";
import { zScore, type Scaling } from "../preparation/scaling.ts";
import { mean, sum } from "../statistics.ts";
import { logLoss, margin, sigmoid, type Linear } from "./linear.ts";

/** On the largest change in the quadratic approximation. Tuning needs less, and uses glmnet's. */
const EXACT = 1e-16;
const ROUGH = 1e-7;
const MOST_SWEEPS = 100_000;
/** Keeps a step finite where the fitted probabilities reach 0 or 1. */
const LEAST_CURVATURE = 1e-5;

/** Fits for one falling penalty after another, each starting from the last. */
export class LassoPath {
  readonly #columns: Float64Array[];
  readonly #scaling: Scaling;
  readonly #weights: Float64Array;
  /** The intercept is a coefficient like the others, of a column of ones, with no penalty. */
  readonly #intercept: number;
  readonly #margins: Float64Array;
  readonly #active: number[];
  /** How hard the loss pulls on each weight. */
  readonly #slopes: Float64Array;
  #penalty: number;

  /** The smallest penalty at which every weight is zero. */
  readonly largest: number;

  constructor(
    original: Matrix,
    private readonly y: Labels,
    private readonly l1: number,
  ) {
    const [x, scaling] = scaledBy(zScore, original);
    const share = sum(y) / y.length;
    this.#scaling = scaling;
    this.#columns = [...rowsOf(transposed(x, range(x.columns))), new Float64Array(x.rows).fill(1)];
    this.#intercept = x.columns;
    this.#active = [this.#intercept];
    this.#weights = new Float64Array(x.columns + 1);
    this.#weights[this.#intercept] = Math.log(share / (1 - share));
    this.#margins = new Float64Array(x.rows).fill(this.#weights[this.#intercept]!);
    this.#slopes = new Float64Array(x.columns + 1);
    this.#measureSlopes();
    this.largest = this.#slopes.reduce((a, b) => Math.max(a, b)) / l1;
    this.#penalty = this.largest;
  }

  at(penalty: number, tolerance = EXACT): Linear {
    // A slope seldom grows faster than the penalty falls, so this admits nearly all who will enter.
    this.#admit(Math.max(2 * penalty - this.#penalty, penalty / 2));
    this.#penalty = penalty;
    do {
      this.#descend(penalty, tolerance);
      this.#measureSlopes();
    } while (this.#admit(penalty));
    const weights = this.#weights.slice(0, this.#intercept);
    return unscaled({ weights, intercept: this.#weights[this.#intercept]! }, this.#scaling);
  }

  /** Newton steps on the active features, each solved by sweeps of their coordinates. */
  #descend(penalty: number, tolerance: number): void {
    const [columns, weights, margins] = [this.#columns, this.#weights, this.#margins];
    const samples = margins.length;

    for (let sweeps = 0, isSettled = false; !isSettled && sweeps < MOST_SWEEPS;) {
      const fitted = margins.map(sigmoid);
      const curvature = fitted.map((p) => Math.max(p * (1 - p), LEAST_CURVATURE) / samples);
      const residual = fitted.map((p, i) => (this.y[i]! - p) / samples);
      const weighted = this.#active.map((j) => columns[j]!.map((x, i) => x * curvature[i]!));
      const diagonal = this.#active.map((j, k) => dot(columns[j]!, weighted[k]!));
      const start = this.#active.map((j) => weights[j]!);

      let change = Infinity;
      isSettled = true;
      for (; change > tolerance && sweeps < MOST_SWEEPS; sweeps++) {
        change = 0;
        for (let k = 0; k < this.#active.length; k++) {
          const j = this.#active[k]!;
          const own = j === this.#intercept ? 0 : penalty;
          const pull = dot(columns[j]!, residual) + diagonal[k]! * weights[j]!;
          const shrunk = Math.sign(pull) * Math.max(Math.abs(pull) - own * this.l1, 0);
          const weight = shrunk / (diagonal[k]! + own * (1 - this.l1));
          const step = weight - weights[j]!;
          if (step === 0) continue;
          weights[j] = weight;
          addScaled(residual, -step, weighted[k]!);
          change = Math.max(change, diagonal[k]! * step * step);
        }
        if (change > tolerance) isSettled = false;
      }
      for (const [k, j] of this.#active.entries()) {
        addScaled(margins, weights[j]! - start[k]!, columns[j]!);
      }
    }
  }

  /** Activates the features that the loss pulls harder than the penalty holds them at zero. */
  #admit(penalty: number): boolean {
    const slopes = this.#slopes;
    for (const j of this.#active) slopes[j] = 0;
    const before = this.#active.length;
    for (let j = 0; j < slopes.length; j++) {
      if (slopes[j]! > penalty * this.l1) this.#active.push(j);
    }
    return this.#active.length > before;
  }

  #measureSlopes(): void {
    const residual = this.#margins.map((m, i) => (this.y[i]! - sigmoid(m)) / this.y.length);
    for (let j = 0; j < this.#slopes.length; j++) {
      this.#slopes[j] = Math.abs(dot(this.#columns[j]!, residual));
    }
  }
}

const PENALTIES = 40;
/** The last penalty on a path, as a share of the first. */
const SPAN = 0.01;
/** Tuning stops once this many smaller penalties in a row have failed to beat the best. */
const PATIENCE = 6;

/** Falling evenly on a log scale. The first is just small enough to admit a feature. */
function penaltiesBelow(largest: number): number[] {
  return range(PENALTIES).map((k) => largest * Math.exp((Math.log(SPAN) * (k + 1)) / PENALTIES));
}

export function fitLasso(x: Matrix, y: Labels, l1: number, penalty: number): Linear {
  const path = new LassoPath(x, y, l1);
  for (const larger of penaltiesBelow(path.largest)) if (larger > penalty) path.at(larger, ROUGH);
  return path.at(penalty);
}

/** The penalty with the least held-out log loss: glmnet's `lambda.min`. */
export function tuneLasso(x: Matrix, y: Labels, l1: number, folds: readonly Division[]): number {
  const penalties = penaltiesBelow(new LassoPath(x, y, l1).largest);
  const paths = folds.map(
    ({ training }) =>
      new LassoPath(submatrix(x, training, range(x.columns)), labelsAt(y, training), l1),
  );

  let best = { step: 0, loss: Infinity };
  for (let step = 0; step < PENALTIES && step <= best.step + PATIENCE; step++) {
    const losses = folds.flatMap(({ test }, index) => {
      const fit = paths[index]!.at(penalties[step]!, ROUGH);
      return test.map((row) => logLoss(margin(fit, rowOf(x, row)), y[row]!));
    });
    if (mean(losses) < best.loss) best = { step, loss: mean(losses) };
  }
  return penalties[best.step]!;
}
