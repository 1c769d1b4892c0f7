import { dot } from "../matrix.ts";

export interface Linear {
  readonly weights: Float64Array;
  readonly intercept: number;
}

export function margin({ weights, intercept }: Linear, sample: Float64Array): number {
  return dot(weights, sample) + intercept;
}

export function sigmoid(logOdds: number): number {
  const tail = Math.exp(-Math.abs(logOdds));
  return (logOdds >= 0 ? 1 : tail) / (1 + tail);
}

/** The negative log-likelihood of a label, without overflow. */
export function logLoss(logOdds: number, label: number): number {
  return Math.max(label ? -logOdds : logOdds, 0) + Math.log1p(Math.exp(-Math.abs(logOdds)));
}
