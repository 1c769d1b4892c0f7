import { addScaled, dot, rowOf, type Labels, type Matrix } from "../matrix.ts";
import { logLoss, sigmoid, type Linear } from "./linear.ts";
import { conjugateGradients, solvePositiveDefinite } from "./solvers.ts";

const MOST_ITERATIONS = 100;
const MOST_HALVINGS = 40;
/** On the Newton decrement, which is about twice the objective's distance from its minimum. */
const TOLERANCE = 1e-12;
/** Beyond this many features, forming the Hessian costs more than multiplying by it repeatedly. */
export const MOST_FOR_DIRECT_SOLVE = 150;

/**
 * Minimises the summed log loss plus `ridge / 2` times the squared weights, by Newton's method with
 * step halving. The intercept is not penalised. `ridge` is 1/C in scikit-learn's terms.
 */
export function fitLogistic(x: Matrix, y: Labels, ridge: number): Linear {
  const features = x.columns;
  const samples = Array.from(y, (_, i) => rowOf(x, i));
  // The intercept is the last coefficient.
  const marginOf = (sample: Float64Array, v: Float64Array) => dot(sample, v) + v[features]!;
  const penalised = (v: Float64Array) => v.map((value, j) => (j < features ? ridge * value : 0));

  /** The penalty's gradient at `v`, plus the samples weighted by `weightOf`. */
  function combine(v: Float64Array, weightOf: (sample: Float64Array, i: number) => number) {
    const total = penalised(v);
    for (const [i, sample] of samples.entries()) {
      const weight = weightOf(sample, i);
      addScaled(total, weight, sample);
      total[features]! += weight;
    }
    return total;
  }

  function objective(v: Float64Array): number {
    const loss = samples.reduce((total, s, i) => total + logLoss(marginOf(s, v), y[i]!), 0);
    return loss + dot(v, penalised(v)) / 2;
  }

  function newtonStep(gradient: Float64Array, curvature: readonly number[]): Float64Array {
    return features <= MOST_FOR_DIRECT_SOLVE
      ? solvePositiveDefinite(hessian(samples, curvature, ridge), gradient)
      : conjugateGradients((v) => combine(v, (s, i) => curvature[i]! * marginOf(s, v)), gradient);
  }

  let coefficients = new Float64Array(features + 1);
  let current = objective(coefficients);

  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    const fitted = samples.map((sample) => sigmoid(marginOf(sample, coefficients)));
    const gradient = combine(coefficients, (_, i) => fitted[i]! - y[i]!);
    const curvature = fitted.map((p) => p * (1 - p));
    const step = newtonStep(gradient, curvature);
    const isLast = dot(step, gradient) < TOLERANCE;

    let halvings = 0;
    for (let length = 1; halvings < MOST_HALVINGS; halvings++, length /= 2) {
      const trial = coefficients.slice();
      addScaled(trial, -length, step);
      const value = objective(trial);
      if (isLast || value < current) {
        [coefficients, current] = [trial, value];
        break;
      }
    }
    if (isLast || halvings === MOST_HALVINGS) break;
  }
  return { weights: coefficients.slice(0, features), intercept: coefficients[features]! };
}

/** Its lower triangle, row after row in a square array. */
function hessian(samples: readonly Float64Array[], curvature: readonly number[], ridge: number) {
  const features = samples[0]!.length;
  const size = features + 1;
  const lower = new Float64Array(size * size);
  for (const [i, sample] of samples.entries()) {
    for (let j = 0; j < features; j++) {
      const scaled = curvature[i]! * sample[j]!;
      for (let k = 0; k <= j; k++) lower[j * size + k]! += scaled * sample[k]!;
      lower[features * size + j]! += scaled;
    }
    lower[size * size - 1]! += curvature[i]!;
  }
  for (let j = 0; j < features; j++) lower[j * size + j]! += ridge;
  return lower;
}
