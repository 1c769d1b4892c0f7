/**
 * Newton's method with step halving. A Hessian costs as much as `size / 4` gradients, so it is
 * kept for as long as it serves, and corrected by the steps since (L-BFGS, Nocedal 1980).
 */
import { take } from "../math/arena";
import { factorise, solve } from "../math/cholesky";
import { addScaled, dot, get, rowOf, set } from "../math/vectors";
import { coefficients, evaluate, formHessian, gradient, hessian, reaches, size } from "./objective";

const MOST_ITERATIONS = 200;
const MOST_HALVINGS = 40;
const MOST_CORRECTIONS = 16;
/** On the error that is left in any training sample's log-odds. */
const TOLERANCE = 1e-7;
/** On the Newton decrement, as in `fitLogistic`. It ends a fit that separates the classes. */
const LEAST_DECREMENT = 1e-12;
/** A kept Hessian must cut the decrement to this share in each step. */
const LEAST_PROGRESS = 0.1;
/** Up to this size a Hessian is cheap, and is formed anew once a margin may have moved by `DRIFT`. */
const NARROW = 8;
const DRIFT = 0.05;

let step: usize = 0;
let origin: usize = 0;
/** For each correction: the move, the gradient's change, their product's reciprocal, and a share. */
let moves: usize = 0;
let changes: usize = 0;
let reciprocals: usize = 0;
let shares: usize = 0;

export function reserveNewton(largest: i32): void {
  step = take(largest);
  origin = take(largest);
  moves = take(MOST_CORRECTIONS * largest);
  changes = take(MOST_CORRECTIONS * largest);
  reciprocals = take(MOST_CORRECTIONS);
  shares = take(MOST_CORRECTIONS);
}

@inline
function copy(target: usize, source: usize): void {
  for (let j = 0; j < size; j++) set(target, j, get(source, j));
}

/** Sets `step`, which is to be subtracted, and returns the decrement. */
function aim(corrections: i32): f64 {
  copy(step, gradient);
  for (let c = corrections - 1; c >= 0; c--) {
    set(shares, c, get(reciprocals, c) * dot(rowOf(moves, size, c), step, size));
    addScaled(step, step, -get(shares, c), rowOf(changes, size, c), size);
  }
  solve(hessian, size, step);
  for (let c = 0; c < corrections; c++) {
    const excess = get(reciprocals, c) * dot(rowOf(changes, size, c), step, size);
    addScaled(step, step, get(shares, c) - excess, rowOf(moves, size, c), size);
  }
  return dot(step, gradient, size);
}

/** The most that `step` can move a margin. */
function reachOfStep(): f64 {
  let reach: f64 = 0;
  for (let j = 0; j < size; j++) reach += abs(get(step, j)) * get(reaches, j);
  return reach;
}

/** Records the step just taken. `changes` holds the gradient before it. False if it is unusable. */
function correct(index: i32): bool {
  const move = rowOf(moves, size, index);
  const change = rowOf(changes, size, index);
  addScaled(move, coefficients, -1, origin, size);
  addScaled(change, gradient, -1, change, size);
  const curvature = dot(move, change, size);
  set(reciprocals, index, 1 / curvature);
  return curvature > 0 && index + 1 < MOST_CORRECTIONS;
}

/**
 * Moves `coefficients` to the minimum from a point that has just been evaluated as `value`.
 * `isKept` says that `hessian` holds the factor of a good guess.
 */
export function minimise(value: f64, isKept: bool): void {
  let corrections = 0;
  let previous = Infinity;
  // How far a margin may have moved since the Hessian was formed, which bounds its relative error.
  let drift = Infinity;
  // A factor that has lost a direction would never move along it again.
  let isWhole = true;

  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    if (size <= NARROW && drift > DRIFT) isKept = false;
    let decrement = isKept ? aim(corrections) : 0;
    const isFresh = !isKept || !(decrement < LEAST_PROGRESS * previous);
    if (isFresh) {
      formHessian();
      isWhole = factorise(hessian, size);
      corrections = 0;
      drift = 0;
      decrement = aim(0);
    }
    previous = decrement;

    const reach = reachOfStep();
    drift += reach;
    if (reach * min(drift, 0.1) < TOLERANCE || (isFresh && decrement < LEAST_DECREMENT)) {
      addScaled(coefficients, coefficients, -1, step, size);
      return;
    }

    copy(origin, coefficients);
    copy(rowOf(changes, size, corrections), gradient);
    // Near the minimum, a sound step lowers the objective by less than its rounding error.
    const ceiling = value * (1 + 1e-10) + 1e-13;
    let halvings = 0;
    for (let length: f64 = 1; ; length /= 2) {
      addScaled(coefficients, origin, -length, step, size);
      value = evaluate();
      if (value <= ceiling) break;
      if (++halvings < MOST_HALVINGS) continue;
      copy(coefficients, origin);
      if (isFresh) return;
      value = evaluate();
      break;
    }
    // Far from the minimum the curvature changes too fast for any Hessian to be kept.
    isKept = isWhole && halvings == 0 && decrement < 0.1 * value && correct(corrections++);
  }
}
