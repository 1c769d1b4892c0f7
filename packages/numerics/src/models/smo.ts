/**
 * Solves a support vector machine's dual by sequential minimal optimisation (Platt 1998), choosing
 * each pair by its second-order gain (Fan et al. 2005).
 */
import type { Labels } from "../matrix.ts";

export interface Gram {
  /** The kernel between one sample and all. It must outlast the next call. */
  readonly row: (sample: number) => Float32Array;
  readonly diagonal: Float64Array;
}

export interface Dual {
  /** Each sample's multiplier, negated for the negative class. */
  readonly coefficients: Float64Array;
  readonly intercept: number;
}

/** Stands in for the curvature between two samples that are equal. */
const LEAST_CURVATURE = 1e-12;
const MOST_STEPS_PER_SAMPLE = 2000;

/** It gives `undefined` if it does not converge. */
export function solveDual(
  gram: Gram,
  y: Labels,
  cost: number,
  tolerance: number,
): Dual | undefined {
  const { diagonal } = gram;
  const samples = y.length;
  const coefficients = new Float64Array(samples);
  const upper = Float64Array.from(y, (label) => (label ? cost : 0));
  const lower = upper.map((bound) => bound - cost);
  // The label, as 1 or -1, less the score without its intercept.
  const residuals = Float64Array.from(y, (label) => (label ? 1 : -1));

  for (let steps = 0; steps < MOST_STEPS_PER_SAMPLE * samples; steps++) {
    let rising = 0;
    let highest = -Infinity;
    for (let i = 0; i < samples; i++) {
      if (residuals[i]! <= highest || coefficients[i]! >= upper[i]!) continue;
      highest = residuals[i]!;
      rising = i;
    }

    const first = gram.row(rising);
    let falling = 0;
    let lowest = Infinity;
    let bestGain = 0;
    let bestStep = 0;
    for (let i = 0; i < samples; i++) {
      if (coefficients[i]! <= lower[i]!) continue;
      if (residuals[i]! < lowest) lowest = residuals[i]!;
      const gap = highest - residuals[i]!;
      if (gap <= 0) continue;
      const curvature = Math.max(diagonal[rising]! + diagonal[i]! - 2 * first[i]!, LEAST_CURVATURE);
      if (gap * gap <= bestGain * curvature) continue;
      bestStep = gap / curvature;
      bestGain = gap * bestStep;
      falling = i;
    }

    if (highest - lowest < tolerance) return { coefficients, intercept: (highest + lowest) / 2 };
    if (!(bestStep > 0)) break;

    const roomAbove = upper[rising]! - coefficients[rising]!;
    const roomBelow = coefficients[falling]! - lower[falling]!;
    const step = Math.min(bestStep, roomAbove, roomBelow);
    // A bound is met exactly, or rounding would leave the sample free to be chosen for ever.
    coefficients[rising] = step === roomAbove ? upper[rising]! : coefficients[rising]! + step;
    coefficients[falling] = step === roomBelow ? lower[falling]! : coefficients[falling]! - step;

    const second = gram.row(falling);
    for (let i = 0; i < samples; i++) residuals[i]! -= step * (first[i]! - second[i]!);
  }
  return undefined;
}
