/** The exponential that logistic fits need, four lanes at a time, to about 1e-7. */

@inline
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

@inline
function horner(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), splat(coefficient));
}

/**
 * exp(-|x|), as 2^k times a Taylor polynomial of what is left. It stops falling at exp(-40), far
 * below any effect on a fit, as subnormal numbers would slow every later multiplication.
 */
@inline
export function tailOf(x: v128): v128 {
  const exponent = f32x4.mul(f32x4.pmin(f32x4.abs(x), splat(40)), splat(-1.442695041));
  // Adding 1.5 * 2^23 rounds to a whole number, which is left in the low bits.
  const shifted = f32x4.add(exponent, splat(12582912));
  const rest = f32x4.sub(exponent, f32x4.sub(shifted, splat(12582912)));

  let power = splat(0.000154035304);
  power = horner(power, rest, 0.001333355815);
  power = horner(power, rest, 0.009618129108);
  power = horner(power, rest, 0.055504108665);
  power = horner(power, rest, 0.240226506959);
  power = horner(power, rest, 0.69314718056);
  power = horner(power, rest, 1);
  return i32x4.add(power, i32x4.shl(shifted, 23));
}
