/**
 * How much of the label a set of features explains under a ridge penalty: r'(R + λI)⁻¹r, where r
 * holds their correlations with the label and R those with each other. No model is fitted.
 *
 * With λ = ridge / (n · var y), n times this is the score statistic of a logistic regression on the
 * standardised features with that ridge, and so about twice its gain in penalised log-likelihood.
 */
import { addScaled, dot, rowsOf, type Indices, type Matrix } from "../matrix.ts";
import { solvePositiveDefinite } from "../models/solvers.ts";
import { productsWith } from "../products.ts";

/** Remembered correlations are dropped at this many, which bounds their memory. */
const MOST_PAIRS = 1_000_000;

export class Explained {
  /** Each feature's correlation with the label. */
  readonly marginal: Float64Array;
  readonly #pairs = new Map<number, number>();
  readonly #columns: readonly Float64Array[];
  readonly #correlationsWith: (column: Float64Array) => Float64Array;

  /** `features` has a row for each. They and the label have mean 0 and length 1, or are all zero. */
  constructor(
    features: Matrix,
    label: Float64Array,
    private readonly lambda: number,
  ) {
    this.#columns = [...rowsOf(features)];
    this.#correlationsWith = productsWith(features);
    this.marginal = Float64Array.from(this.#columns, (column) => dot(column, label));
  }

  by(subset: Indices): number {
    const size = subset.length;
    const lower = new Float64Array(size * size);
    const marginal = new Float64Array(size);
    for (let j = 0; j < size; j++) {
      for (let k = 0; k < j; k++) lower[j * size + k] = this.#pair(subset[j]!, subset[k]!);
      lower[j * size + j] = 1 + this.lambda;
      marginal[j] = this.marginal[subset[j]!]!;
    }
    return dot(marginal, solvePositiveDefinite(lower, marginal));
  }

  /**
   * Forward selection among the candidates: up to `size` of them, in the order in which they enter.
   * After the first, each must add more than `least`. It extends a Cholesky factor, a row a step,
   * from correlations in single precision.
   */
  greedy(candidates: Indices, size: number, least: number): number[] {
    const residual = this.marginal.slice();
    const variance = residual.map(() => 1 + this.lambda);
    const factor: Float64Array[] = [];
    const chosen: number[] = [];

    while (chosen.length < Math.min(size, candidates.length)) {
      let [best, gain] = [-1, -Infinity];
      for (const j of candidates) {
        const own = (residual[j]! * residual[j]!) / variance[j]!;
        if (own <= gain || chosen.includes(j)) continue;
        best = j;
        gain = own;
      }
      if (best < 0 || (chosen.length > 0 && gain <= least)) break;
      chosen.push(best);

      const row = this.#correlationsWith(this.#columns[best]!).slice();
      for (const earlier of factor) addScaled(row, -earlier[best]!, earlier);
      const pivot = Math.sqrt(variance[best]!);
      const explained = residual[best]! / pivot;
      for (let j = 0; j < row.length; j++) {
        row[j]! /= pivot;
        residual[j]! -= row[j]! * explained;
        variance[j]! -= row[j]! * row[j]!;
      }
      factor.push(row);
    }
    return chosen;
  }

  #pair(j: number, k: number): number {
    const key = j * this.#columns.length + k;
    let correlation = this.#pairs.get(key);
    if (correlation === undefined) {
      if (this.#pairs.size === MOST_PAIRS) this.#pairs.clear();
      correlation = dot(this.#columns[j]!, this.#columns[k]!);
      this.#pairs.set(key, correlation);
    }
    return correlation;
  }
}
