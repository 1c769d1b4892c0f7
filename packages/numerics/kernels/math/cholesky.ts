/** Solves symmetric systems, whose lower triangle is held row after row in a square array. */
import { dot, get, rowOf, set } from "./vectors";

/**
 * Overwrites a matrix with its factor, whose diagonal is kept as reciprocals. That of a direction
 * which the matrix does not determine, as with collinear features, is zero. It returns false if
 * there is such a direction, other than a row of zeros.
 */
export function factorise(matrix: usize, size: i32): bool {
  let isWhole = true;
  for (let k = 0; k < size; k++) {
    const pivotRow = rowOf(matrix, size, k);
    const original = get(pivotRow, k);
    let rest = original;
    for (let m = 0; m < k; m++) rest -= get(pivotRow, m) * get(pivotRow, m);
    const reciprocal = rest > 1e-14 * original ? 1 / sqrt(rest) : 0;
    set(pivotRow, k, reciprocal);
    if (reciprocal == 0 && original != 0) isWhole = false;

    for (let j = k + 1; j < size; j++) {
      const row = rowOf(matrix, size, j);
      let value = get(row, k);
      for (let m = 0; m < k; m++) value -= get(row, m) * get(pivotRow, m);
      set(row, k, value * reciprocal);
    }
  }
  return isWhole;
}

/** Overwrites the right-hand side with the solution. */
export function solve(factor: usize, size: i32, vector: usize): void {
  for (let j = 0; j < size; j++) {
    const row = rowOf(factor, size, j);
    set(vector, j, (get(vector, j) - dot(row, vector, j)) * get(row, j));
  }
  for (let j = size - 1; j >= 0; j--) {
    const row = rowOf(factor, size, j);
    const value = get(vector, j) * get(row, j);
    set(vector, j, value);
    for (let k = 0; k < j; k++) set(vector, k, get(vector, k) - value * get(row, k));
  }
}
