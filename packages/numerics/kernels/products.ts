/**
 * The product of a matrix with a vector. `src/products.ts` lays out the memory.
 *
 * The vector starts the memory. The matrix comes in blocks of 16 samples, each holding one feature
 * after another, so that a sample has a lane of its own and equal samples get equal products.
 */

@inline
function added(sum: v128, weight: v128, values: v128): v128 {
  return f32x4.add(sum, f32x4.mul(weight, values));
}

@inline
function storeAsDoubles(at: usize, lanes: v128): void {
  v128.store(at, f64x2.promote_low_f32x4(lanes));
  v128.store(at, f64x2.promote_low_f32x4(v128.shuffle<f32>(lanes, lanes, 2, 3, 2, 3)), 16);
}

export function multiply(features: usize, blocks: usize, matrix: usize, products: usize): void {
  for (let block: usize = 0; block < blocks; block++, products += 128) {
    let a = f32x4.splat(0), b = a, c = a, d = a;
    for (let at: usize = 0; at < 4 * features; at += 4, matrix += 64) {
      const weight = v128.load32_splat(at);
      a = added(a, weight, v128.load(matrix));
      b = added(b, weight, v128.load(matrix, 16));
      c = added(c, weight, v128.load(matrix, 32));
      d = added(d, weight, v128.load(matrix, 48));
    }
    storeAsDoubles(products, a);
    storeAsDoubles(products + 32, b);
    storeAsDoubles(products + 64, c);
    storeAsDoubles(products + 96, d);
  }
}
