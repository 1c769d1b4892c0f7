/** How well subsets of columns separate two classes, on the SIMD kernel in `kernels/silhouette.ts`. */
import { Kernel } from "./kernels/kernel.ts";
import binary from "./kernels/silhouette.wasm";
import { range, where, type Indices, type Labels, type Matrix } from "./matrix.ts";
import { mean } from "./statistics.ts";

const kernel = new Kernel<{
  silhouette(negatives: number, positives: number, size: number): number;
}>(binary);

const LANES = 4;

const padded = (count: number) => LANES * Math.ceil(count / LANES);

/**
 * Returns a function that embeds the samples in the first two principal components of some columns,
 * centred but not scaled, and gives their mean silhouette there with the classes as clusters.
 */
export function silhouettes(x: Matrix, y: Labels): (columns: Indices) => number {
  const [negatives, positives] = [where(y, (label) => !label), where(y, (label) => label === 1)];
  const length = padded(negatives.length) + padded(positives.length);

  function laidOut(valueOf: (row: number) => number): Float32Array {
    const vector = new Float32Array(length);
    vector.set(negatives.map(valueOf));
    vector.set(positives.map(valueOf), padded(negatives.length));
    return vector;
  }

  // A silhouette has no unit, so the values can be brought into the range of single precision.
  const unit = x.values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const isSample = laidOut(() => 1);
  const centred = range(x.columns).map((column) => {
    const values = range(x.rows).map((row) => x.values[row * x.columns + column]! / unit);
    const centre = mean(values);
    return laidOut((row) => values[row]! - centre);
  });

  let floats = new Float32Array(0);
  return (columns) => {
    const size = columns.length;
    // The kernel adds four vectors over the samples, two over the columns and three matrices.
    const words = (size + 5) * length + (3 * size + 2) * padded(size);
    if (floats.length < words) floats = new Float32Array(kernel.reserve(4 * words));
    floats.set(isSample);
    for (let j = 0; j < size; j++) floats.set(centred[columns[j]!]!, (j + 1) * length);
    return kernel.functions.silhouette(negatives.length, positives.length, size);
  };
}
