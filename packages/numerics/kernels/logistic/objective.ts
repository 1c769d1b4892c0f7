/**
 * One fit's objective: the log loss of a fold's training samples, plus the ridge penalty.
 *
 * A column holds the training samples and then the held-out ones, each padded with zeros. It is
 * centred on the training mean, and a negative training sample's values are negated, so that
 * nothing here reads a label. The intercept's column of ones comes first.
 */
import { take } from "../math/arena";
import { combine, get, item, multiply, project, rowOf, set, setItem } from "../math/vectors";
import { assess } from "./likelihood";

/** The number of coefficients, the intercept included. */
export let size = 0;
export let coefficients: usize = 0;
export let gradient: usize = 0;
export let hessian: usize = 0;
/** For each coefficient, the most that a change of 1 in it can move a training margin. */
export let reaches: usize = 0;

let columns: usize = 0;
let slopes: usize = 0;
let curvatures: usize = 0;
let weighted: usize = 0;
let trainingBytes: usize = 0;
let ridge: f64 = 0;

export function reserveObjective(samples: i32, largest: i32, penalty: f64): void {
  coefficients = take(largest);
  gradient = take(largest);
  hessian = take(largest * largest);
  reaches = take(largest);
  columns = take(largest);
  slopes = take(samples);
  curvatures = take(samples);
  weighted = take(samples);
  ridge = penalty;
}

export function clearColumns(bytes: usize): void {
  trainingBytes = bytes;
  size = 0;
}

export function addColumn(column: usize, reach: f64): void {
  setItem(columns, size, column);
  set(reaches, size++, reach);
}

/** The objective at `coefficients`. It sets `gradient`. */
export function evaluate(): f64 {
  combine(columns, coefficients, size, 0, trainingBytes, slopes);
  let value = assess(slopes, curvatures, trainingBytes);
  project(slopes, columns, size, trainingBytes, gradient);
  for (let j = 1; j < size; j++) {
    const pull = ridge * get(coefficients, j);
    set(gradient, j, get(gradient, j) + pull);
    value += 0.5 * pull * get(coefficients, j);
  }
  return value;
}

/** Sets the lower triangle of `hessian`, at the point last evaluated. */
export function formHessian(): void {
  for (let j = 0; j < size; j++) {
    const row = rowOf(hessian, size, j);
    multiply(curvatures, item(columns, j), trainingBytes, weighted);
    project(weighted, columns, j + 1, trainingBytes, row);
    if (j > 0) set(row, j, get(row, j) + ridge);
  }
}

export function scoreHeldOut(bytes: usize, target: usize): void {
  combine(columns, coefficients, size, trainingBytes, bytes, target);
}
