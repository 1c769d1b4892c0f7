/** Arrays of doubles at bare addresses. */

@inline
export function get(array: usize, index: i32): f64 {
  return load<f64>(array + ((<usize>index) << 3));
}

@inline
export function set(array: usize, index: i32, value: f64): void {
  store<f64>(array + ((<usize>index) << 3), value);
}

/** An item of a list of 32-bit addresses or positions. */
@inline
export function item(list: usize, index: i32): usize {
  return <usize>load<u32>(list + ((<usize>index) << 2));
}

@inline
export function setItem(list: usize, index: i32, value: usize): void {
  store<u32>(list + ((<usize>index) << 2), <u32>value);
}

@inline
export function rowOf(matrix: usize, size: i32, row: i32): usize {
  return matrix + ((<usize>(row * size)) << 3);
}

@inline
export function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

@inline
export function plusProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

@inline
export function dot(a: usize, b: usize, count: i32): f64 {
  let sum: f64 = 0;
  for (let j = 0; j < count; j++) sum += get(a, j) * get(b, j);
  return sum;
}

/** Sets `target` to `base + factor * source`. */
@inline
export function addScaled(target: usize, base: usize, factor: f64, source: usize, count: i32): void {
  for (let j = 0; j < count; j++) set(target, j, get(base, j) + factor * get(source, j));
}

// The rest go over the samples, whose number is padded to a multiple of eight.

/** Sums the listed columns, from `offset` on, each times its weight. */
export function combine(
  columns: usize,
  weights: usize,
  count: i32,
  offset: usize,
  bytes: usize,
  target: usize,
): void {
  for (let at: usize = 0; at < bytes; at += 64) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let j = 0; j < count; j++) {
      const values = item(columns, j) + offset + at;
      const weight = v128.load64_splat(weights + ((<usize>j) << 3));
      a = plusProduct(a, weight, v128.load(values, 0));
      b = plusProduct(b, weight, v128.load(values, 16));
      c = plusProduct(c, weight, v128.load(values, 32));
      d = plusProduct(d, weight, v128.load(values, 48));
    }
    v128.store(target + at, a, 0);
    v128.store(target + at, b, 16);
    v128.store(target + at, c, 32);
    v128.store(target + at, d, 48);
  }
}

/** The dot product of `vector` with each listed column. Two at a time share the loads. */
export function project(vector: usize, columns: usize, count: i32, bytes: usize, target: usize): void {
  for (let j = 0; j < count; j += 2) {
    const next = min(j + 1, count - 1);
    const first = item(columns, j);
    const second = item(columns, next);
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at: usize = 0; at < bytes; at += 64) {
      let shared = v128.load(vector + at, 0);
      a = plusProduct(a, shared, v128.load(first + at, 0));
      b = plusProduct(b, shared, v128.load(second + at, 0));
      shared = v128.load(vector + at, 16);
      c = plusProduct(c, shared, v128.load(first + at, 16));
      d = plusProduct(d, shared, v128.load(second + at, 16));
      shared = v128.load(vector + at, 32);
      a = plusProduct(a, shared, v128.load(first + at, 32));
      b = plusProduct(b, shared, v128.load(second + at, 32));
      shared = v128.load(vector + at, 48);
      c = plusProduct(c, shared, v128.load(first + at, 48));
      d = plusProduct(d, shared, v128.load(second + at, 48));
    }
    set(target, j, total(f64x2.add(a, c)));
    set(target, next, total(f64x2.add(b, d)));
  }
}

export function multiply(a: usize, b: usize, bytes: usize, target: usize): void {
  for (let at: usize = 0; at < bytes; at += 64) {
    v128.store(target + at, f64x2.mul(v128.load(a + at, 0), v128.load(b + at, 0)), 0);
    v128.store(target + at, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)), 16);
    v128.store(target + at, f64x2.mul(v128.load(a + at, 32), v128.load(b + at, 32)), 32);
    v128.store(target + at, f64x2.mul(v128.load(a + at, 48), v128.load(b + at, 48)), 48);
  }
}
