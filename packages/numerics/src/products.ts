/** Many vectors times one matrix, on the SIMD kernel in `kernels/products.ts`. */
import { Kernel } from "./kernels/kernel.ts";
import binary from "./kernels/products.wasm";
import type { Matrix } from "./matrix.ts";

const kernel = new Kernel<{
  multiply(features: number, blocks: number, matrix: number, products: number): void;
}>(binary);

const BLOCK = 16;

/** Marks the matrix that is in the kernel's memory, which all callers share. */
let resident: symbol | undefined;

/**
 * Returns a function that gives each row's dot product with a vector, in single precision, so the
 * values should be scaled. What it returns lasts only until the next product.
 */
export function productsWith(x: Matrix): (vector: Float64Array) => Float64Array {
  const { rows, columns, values } = x;
  const blocks = Math.ceil(rows / BLOCK);
  const matrixAt = 4 * BLOCK * Math.ceil(columns / BLOCK);
  const productsAt = matrixAt + 4 * BLOCK * blocks * columns;
  const own = Symbol();
  let input: Float32Array;
  let products: Float64Array;

  function load(): void {
    const memory = kernel.reserve(productsAt + 8 * BLOCK * blocks);
    const matrix = new Float32Array(memory, matrixAt, BLOCK * blocks * columns).fill(0);
    for (let i = 0; i < rows; i++) {
      const start = (i - (i % BLOCK)) * columns + (i % BLOCK);
      for (let j = 0; j < columns; j++) matrix[start + BLOCK * j] = values[i * columns + j]!;
    }
    input = new Float32Array(memory, 0, columns);
    products = new Float64Array(memory, productsAt, rows);
    resident = own;
  }

  return (vector) => {
    if (resident !== own) load();
    input.set(vector);
    kernel.functions.multiply(columns, blocks, matrixAt, productsAt);
    return products;
  };
}
