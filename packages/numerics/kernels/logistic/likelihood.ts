/** The log loss of many samples and its derivatives, two samples at a time. */
import { plusProduct, total } from "../math/vectors";

/** A lane's product of this many bytes' worth of factors, each at most 2, cannot overflow. */
const RUN: usize = 4096;

@inline
function splat(value: f64): v128 {
  return f64x2.splat(value);
}

@inline
function line(constant: f64, slope: f64, x: v128): v128 {
  return plusProduct(splat(constant), splat(slope), x);
}

/**
 * exp(-|x|) to 1e-11 of itself, as 2^k times a Taylor polynomial of what is left. It stops falling
 * at exp(-100), so that no subnormal number slows what follows.
 */
@inline
function tailOf(x: v128): v128 {
  const exponent = f64x2.mul(f64x2.pmin(f64x2.abs(x), splat(100)), splat(-1.4426950408889634));
  // Adding 1.5 * 2^52 rounds to a whole number, which is left in the low bits.
  const shifted = f64x2.add(exponent, splat(6755399441055744));
  const rest = f64x2.sub(exponent, f64x2.sub(shifted, splat(6755399441055744)));

  // Terms are paired, as their chain of dependent operations is then half as long.
  const square = f64x2.mul(rest, rest);
  let power = line(1.321548679014431e-6, 1.01780860092397e-7, rest);
  power = plusProduct(line(1.540353039338161e-4, 1.525273380405984e-5, rest), power, square);
  power = plusProduct(line(9.618129107628477e-3, 1.333355814642844e-3, rest), power, square);
  power = plusProduct(line(0.2402265069591007, 5.550410866482158e-2, rest), power, square);
  power = plusProduct(line(1, 0.6931471805599453, rest), power, square);
  return i64x2.add(power, i64x2.shl(shifted, 52));
}

/**
 * Takes margins that are positive where the label is predicted rightly, and returns their summed
 * loss. It leaves the loss's first derivatives in their place, and the second in `curvatures`.
 * The loss is max(-z, 0) + log(1 + exp(-|z|)), and its logarithms are summed as a product.
 */
export function assess(margins: usize, curvatures: usize, bytes: usize): f64 {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(curvatures + at, tailOf(v128.load(margins + at)));
  }

  let loss: f64 = 0;
  for (let start: usize = 0; start < bytes; start += RUN) {
    const end = min(start + RUN, bytes);
    let hinge = splat(0);
    let product = splat(1);
    for (let at = start; at < end; at += 16) {
      const margin = v128.load(margins + at);
      const tail = v128.load(curvatures + at);
      const odds = f64x2.add(splat(1), tail);
      const likelier = f64x2.div(splat(-1), odds);
      const rarer = f64x2.mul(tail, likelier);
      const isWrong = f64x2.lt(margin, splat(0));
      v128.store(margins + at, v128.bitselect(likelier, rarer, isWrong));
      v128.store(curvatures + at, f64x2.mul(likelier, rarer));
      hinge = f64x2.sub(hinge, v128.and(margin, isWrong));
      product = f64x2.mul(product, odds);
    }
    loss += total(hinge) + Math.log(f64x2.extract_lane(product, 0) * f64x2.extract_lane(product, 1));
  }
  return loss;
}
