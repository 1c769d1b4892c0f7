/**
 * Ridge logistic regression for many subsets of features on one fold after another, in double
 * precision. `src/models/logistic.ts` states the method, and `src/models/logistic-folds.ts` calls this.
 *
 * The lanes hold samples, so none idles, and fits share nothing but the fold's columns and its
 * anchor. An anchor is a quadratic that approximates the objective over all features: a symmetric
 * matrix A, then a row b. A subset S starts where A[S, S] w = b[S], the quadratic's minimum on S.
 */
import {
  heldOut,
  longest,
  padded,
  placesOf,
  rows,
  samples,
  scoresOf,
  sizeOf,
  subsets,
  sumsOf,
  table,
  training,
  widest,
  width,
} from "./batch/batch";
import {
  addColumn,
  clearColumns,
  coefficients,
  evaluate,
  formHessian,
  gradient,
  hessian,
  reserveObjective,
  scoreHeldOut,
  size,
} from "./logistic/objective";
import { minimise, reserveNewton } from "./logistic/newton";
import { take } from "./math/arena";
import { factorise, solve } from "./math/cholesky";
import { dot, get, item, rowOf, set } from "./math/vectors";

export * from "./batch/exports";

/** With fewer samples for each feature, the fit to all of them says little of a subset's. */
const SAMPLES_FOR_FITTED_ANCHOR = 10;

/** The caller keeps each fold's anchor from one batch to the next. It is 0 where there is none. */
export let anchor: usize = 0;

/** The fold's columns, laid out as `objective.ts` says. */
let prepared: usize = 0;
let stride = 0;
let means: usize = 0;
let extremes: usize = 0;
let trainingBytes: usize = 0;
/** The fit without features, and its objective. */
let plainIntercept: f64 = 0;
let plainValue: f64 = 0;

export function begin(ridge: f64, isAnchored: bool): void {
  stride = padded(longest) + 8;
  prepared = take(stride * width);
  means = take(width);
  extremes = take(width);
  anchor = isAnchored ? take(width * (width + 1)) : 0;
  reserveObjective(stride, widest + 1, ridge);
  reserveNewton(widest + 1);
}

export function enterFold(): void {
  trainingBytes = (<usize>padded(training)) << 3;
  memory.fill(prepared, 0, (<usize>(stride * width)) << 3);

  let positives = 0;
  for (let i = 0; i < training; i++) {
    set(prepared, i, get(table, <i32>item(rows, i)));
    positives += <i32>(get(prepared, i) > 0);
  }
  for (let i = 0; i < heldOut; i++) set(prepared + trainingBytes, i, 1);
  set(extremes, 0, 1);
  for (let place = 1; place < width; place++) prepareColumn(place);

  const share = min(max(<f64>positives, 0.5), training - 0.5) / training;
  plainIntercept = Math.log(share / (1 - share));
  plainValue =
    (padded(training) - training) * Math.LN2 -
    positives * Math.log(share) -
    (training - positives) * Math.log(1 - share);
}

function prepareColumn(place: i32): void {
  const source = rowOf(table, samples, place);
  const target = rowOf(prepared, stride, place);
  const signs = prepared;

  // Summing differences from one sample makes a constant column exactly zero.
  const first = get(source, <i32>item(rows, 0));
  let sum: f64 = 0;
  for (let i = 0; i < training; i++) {
    const value = get(source, <i32>item(rows, i));
    set(target, i, value);
    sum += value - first;
  }
  const mean = first + sum / training;

  let extreme: f64 = 0;
  for (let i = 0; i < training; i++) {
    const centred = get(target, i) - mean;
    set(target, i, centred * get(signs, i));
    if (abs(centred) > extreme) extreme = abs(centred);
  }
  for (let i = 0; i < heldOut; i++) {
    set(target + trainingBytes, i, get(source, <i32>item(rows, training + i)) - mean);
  }
  set(means, place, mean);
  set(extremes, place, extreme);
}

@inline
function choose(place: i32): void {
  addColumn(rowOf(prepared, stride, place), get(extremes, place));
}

function startPlain(): f64 {
  for (let j = 0; j < size; j++) set(coefficients, j, j ? 0 : plainIntercept);
  return evaluate();
}

@inline
function isAnchorFitted(): bool {
  return training >= SAMPLES_FOR_FITTED_ANCHOR * (width - 1);
}

/** Expands the objective around the fit to all features, or else around the fit to none. */
export function dropAnchor(): void {
  clearColumns(trainingBytes);
  for (let place = 0; place < width; place++) choose(place);
  const value = startPlain();
  if (isAnchorFitted()) {
    minimise(value, false);
    evaluate();
  }
  formHessian();

  for (let j = 0; j < width; j++) {
    const row = rowOf(anchor, width, j);
    for (let k = 0; k < width; k++) set(row, k, get(rowOf(hessian, width, max(j, k)), min(j, k)));
    set(rowOf(anchor, width, width), j, dot(row, coefficients, width) - get(gradient, j));
  }
}

/** Returns the objective there, or infinity if the anchor does not determine a start. */
function startAnchored(places: usize): f64 {
  for (let j = 0; j < size; j++) {
    const place = <i32>item(places, j);
    const source = rowOf(anchor, width, place);
    const target = rowOf(hessian, size, j);
    for (let k = 0; k <= j; k++) set(target, k, get(source, <i32>item(places, k)));
    set(coefficients, j, get(rowOf(anchor, width, width), place));
  }
  if (!factorise(hessian, size)) return Infinity;
  solve(hessian, size, coefficients);
  return evaluate();
}

/** Adds the last fit's coefficients, for features that are not centred, to a subset's sums. */
function addCoefficients(places: usize, sums: usize): void {
  let intercept = get(coefficients, 0);
  for (let j = 1; j < size; j++) {
    set(sums, j, get(sums, j) + get(coefficients, j));
    intercept -= get(coefficients, j) * get(means, <i32>item(places, j));
  }
  set(sums, 0, get(sums, 0) + intercept);
}

function fit(subset: i32): void {
  const places = placesOf(subset);
  clearColumns(trainingBytes);
  for (let j = 0; j < sizeOf(subset); j++) choose(<i32>item(places, j));

  const value = anchor ? startAnchored(places) : Infinity;
  if (value <= plainValue) minimise(value, isAnchorFitted());
  else minimise(startPlain(), false);
  scoreHeldOut((<usize>padded(heldOut)) << 3, scoresOf(subset));
  addCoefficients(places, sumsOf(subset));
}

export function fitAll(): void {
  for (let subset = 0; subset < subsets; subset++) fit(subset);
}
