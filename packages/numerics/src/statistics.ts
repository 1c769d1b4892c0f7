export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[] | Float64Array): number {
  return sum(values) / values.length;
}

/** With n - 1 in the denominator. */
export function standardDeviation(values: readonly number[]): number {
  const centre = mean(values);
  const squares = sum(values.map((value) => (value - centre) * (value - centre)));
  return Math.sqrt(squares / (values.length - 1));
}
