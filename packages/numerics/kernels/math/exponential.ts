/** The exponential that logistic fits need, four lanes at a time, to about 1e-7. */

@inline
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

@inline
function horner(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), splat(coefficient));
}

/** Adding 1.5 * 2^23 rounds to a whole number, which is left in the low bits. */
const ROUNDER: f32 = 12582912;

/**
 * The power of two that is exp(-|x|). It stops falling at exp(-40), far below any effect on a fit,
 * as subnormal numbers would slow every later multiplication.
 */
@inline
export function exponentOf(x: v128): v128 {
  return f32x4.mul(f32x4.pmin(f32x4.abs(x), splat(40)), splat(-1.442695041));
}

@inline
export function wholeOf(exponent: v128): v128 {
  return f32x4.add(exponent, splat(ROUNDER));
}

@inline
export function restOf(exponent: v128): v128 {
  return f32x4.sub(exponent, f32x4.sub(wholeOf(exponent), splat(ROUNDER)));
}

/** 2^whole times a Taylor polynomial of the rest. */
@inline
export function powerOf(whole: v128, rest: v128): v128 {
  let power = splat(0.000154035304);
  power = horner(power, rest, 0.001333355815);
  power = horner(power, rest, 0.009618129108);
  power = horner(power, rest, 0.055504108665);
  power = horner(power, rest, 0.240226506959);
  power = horner(power, rest, 0.69314718056);
  power = horner(power, rest, 1);
  return i32x4.add(power, i32x4.shl(whole, 23));
}

/** exp(-|x|). */
@inline
export function tailOf(x: v128): v128 {
  const exponent = exponentOf(x);
  return powerOf(wholeOf(exponent), restOf(exponent));
}
