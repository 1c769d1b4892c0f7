/**
 * A multilayer perceptron with one hidden layer of sigmoid units and a sigmoid output for each
 * class, trained on squared error by the SIMD kernel in `kernels/perceptron.ts`.
 */
import { Kernel } from "../kernels/kernel.ts";
import binary from "../kernels/perceptron.wasm";
import { addScaled, dot, range, rowOf, zeros, type Labels, type Matrix } from "../matrix.ts";
import type { Profile } from "../preparation/profile.ts";
import { scaledBy } from "../preparation/scaled.ts";
import { minMax, rescale, type Scaling } from "../preparation/scaling.ts";
import type { Random } from "../random.ts";
import { sigmoid } from "./linear.ts";

export interface PerceptronSettings {
  readonly hidden: number;
  readonly epochs: number;
  readonly rate: number;
  readonly momentum: number;
}

export interface Perceptron {
  readonly scaling: Scaling;
  /** A column for each hidden unit. The rows are the features, the bias, and the two outputs. */
  readonly weights: Matrix;
  /** Of the negative output and of the positive. */
  readonly biases: Float64Array;
}

const kernel = new Kernel<{
  epoch(inputs: number, width: number, at: number, count: number, rate: number, kept: number): void;
}>(binary);

const LANES = 4;
const LARGEST_FIRST_WEIGHT = 0.05;

/** Fits to the samples scaled to the range -1 to 1, and shuffled once. */
export function fitPerceptron(
  x: Matrix,
  y: Labels,
  { hidden, epochs, rate, momentum }: PerceptronSettings,
  random: Random,
): Perceptron {
  const [scaled, scaling] = scaledBy(aroundZero, x);
  const inputs = x.columns + 1;
  const weights = zeros(inputs + 2, hidden);
  const width = LANES * Math.ceil(hidden / LANES);
  const biasesAt = weights.rows * width;
  const unitsAt = 2 * (biasesAt + width);
  const samplesAt = unitsAt + 2 * width;
  const words = samplesAt + x.rows * (inputs + 1);
  const floats = new Float32Array(kernel.reserve(4 * words), 0, words).fill(0);

  const draw = (length: number) =>
    range(length).map(() => LARGEST_FIRST_WEIGHT * (2 * random.next() - 1));
  for (let row = 0; row < weights.rows; row++) floats.set(draw(hidden), row * width);
  floats.set(draw(2), biasesAt);
  floats.fill(1, unitsAt, unitsAt + hidden);
  for (const [place, i] of random.shuffle(range(x.rows)).entries()) {
    const start = samplesAt + place * (inputs + 1);
    floats.set(rowOf(scaled, i), start);
    floats.set([1, y[i]!], start + x.columns);
  }

  for (let epoch = 0; epoch < epochs; epoch++) {
    kernel.functions.epoch(inputs, 4 * width, 4 * samplesAt, x.rows, rate, momentum);
  }

  for (let row = 0; row < weights.rows; row++) {
    rowOf(weights, row).set(floats.subarray(row * width, row * width + hidden));
  }
  return { scaling, weights, biases: Float64Array.from(floats.subarray(biasesAt, biasesAt + 2)) };
}

/** The positive output as a share of both. */
export function respond({ scaling, weights, biases }: Perceptron, sample: Float64Array): number {
  const features = sample.length;
  const scaled = rescale(sample.slice(), scaling);
  const sums = rowOf(weights, features).slice();
  for (let j = 0; j < features; j++) addScaled(sums, scaled[j]!, rowOf(weights, j));
  const hidden = sums.map(sigmoid);
  const outputOf = (label: number) =>
    sigmoid(dot(hidden, rowOf(weights, features + 1 + label)) + biases[label]!);
  return outputOf(1) / (outputOf(0) + outputOf(1));
}

function aroundZero(profile: Profile): Scaling {
  return {
    centre: profile.min.map((min, j) => (min + profile.max[j]!) / 2),
    factor: minMax(profile).factor.map((factor) => 2 * factor),
  };
}
