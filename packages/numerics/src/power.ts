/**
 * A power of a base that is not negative. The last bit of `**` and `Math.pow` differs between
 * versions of Node, except for squares and powers of two; that of `Math.exp` and `Math.log` does not.
 */
export function power(base: number, exponent: number): number {
  return exponent === 0 ? 1 : Math.exp(exponent * Math.log(base));
}
