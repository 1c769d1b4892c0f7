import { LRUCache } from "lru-cache";
import { addScaled, dot, range, rowOf, rowsOf, submatrix, where } from "../matrix.ts";
import type { Labels, Matrix } from "../matrix.ts";
import { profileOf } from "../preparation/profile.ts";
import { scaledBy } from "../preparation/scaled.ts";
import { minMax, rescale, type Scaling } from "../preparation/scaling.ts";
import { productsWith } from "../products.ts";
import { solveDual, type Gram } from "./smo.ts";

export interface SvmKernel {
  readonly name: "rbf" | "polynomial";
  readonly gamma: number;
  readonly degree: number;
  readonly offset: number;
}

export interface SvmSettings {
  readonly kernel: Omit<SvmKernel, "gamma"> & { readonly gamma: number | undefined };
  readonly cost: number;
  readonly tolerance: number;
}

export interface Svm {
  readonly scaling: Scaling;
  readonly kernel: SvmKernel;
  /** The support vectors, scaled. */
  readonly vectors: Matrix;
  readonly coefficients: Float64Array;
  readonly intercept: number;
}

const CACHE_BYTES = 200e6;

/** Fits to the samples scaled to the range 0 to 1. It gives `undefined` if it does not converge. */
export function fitSvm(x: Matrix, y: Labels, settings: SvmSettings): Svm | undefined {
  const [scaled, scaling] = scaledBy(minMax, x);
  const kernel = { ...settings.kernel, gamma: settings.kernel.gamma ?? usualGamma(scaled) };
  const dual = solveDual(gramOf(scaled, kernel), y, settings.cost, settings.tolerance);
  if (!dual) return undefined;

  const support = where(dual.coefficients, (coefficient) => coefficient !== 0);
  const svm = {
    intercept: dual.intercept,
    scaling,
    kernel,
    vectors: submatrix(scaled, support, range(x.columns)),
    coefficients: Float64Array.from(support, (i) => dual.coefficients[i]!),
  };
  return kernel.name === "polynomial" && kernel.degree === 1 ? withOneVector(svm) : svm;
}

/** The signed margin. */
export function decide(svm: Svm, sample: Float64Array): number {
  const { kernel, vectors, coefficients } = svm;
  const { columns, values } = vectors;
  const scaled = rescale(sample.slice(), svm.scaling);
  let margin = svm.intercept;
  for (let i = 0; i < vectors.rows; i++) {
    let product = 0;
    let distance = 0;
    for (let j = 0; j < columns; j++) {
      const value = values[i * columns + j]!;
      product += value * scaled[j]!;
      distance += (value - scaled[j]!) * (value - scaled[j]!);
    }
    margin += coefficients[i]! * similarity(kernel, product, distance);
  }
  return margin;
}

/** From two samples' dot product and squared distance. */
function similarity(kernel: SvmKernel, product: number, distance: number): number {
  if (kernel.name === "rbf") return Math.exp(-kernel.gamma * distance);
  const base = kernel.gamma * product + kernel.offset;
  let power = base;
  for (let degree = 1; degree < kernel.degree; degree++) power *= base;
  return power;
}

/** What scikit-learn calls "scale": one over the number of features times the variance of all values. */
function usualGamma(x: Matrix): number {
  const { mean, squares, samples } = profileOf(rowsOf(x), x.columns);
  const centre = mean.reduce((total, value) => total + value, 0) / x.columns;
  const spread = mean.reduce((total, m, j) => total + squares[j]! / samples + (m - centre) ** 2, 0);
  return spread > 0 ? 1 / spread : 1;
}

function gramOf(x: Matrix, kernel: SvmKernel): Gram {
  const productsOf = productsWith(x);
  const norms = Float64Array.from(rowsOf(x), (sample) => dot(sample, sample));
  const rows = new LRUCache<number, Float32Array>({
    max: Math.max(2, Math.min(x.rows, Math.floor(CACHE_BYTES / (4 * x.rows)))),
    memoMethod(i) {
      const products = productsOf(rowOf(x, i));
      const row = new Float32Array(x.rows);
      for (let k = 0; k < row.length; k++) {
        const distance = Math.max(0, norms[i]! + norms[k]! - 2 * products[k]!);
        row[k] = similarity(kernel, products[k]!, distance);
      }
      return row;
    },
  });
  return { row: (i) => rows.memo(i), diagonal: norms.map((norm) => similarity(kernel, norm, 0)) };
}

/** A linear kernel's vectors add up to one. Its offset cancels, as the coefficients sum to zero. */
function withOneVector(svm: Svm): Svm {
  const values = new Float64Array(svm.vectors.columns);
  for (const [i, weight] of svm.coefficients.entries()) {
    addScaled(values, weight, rowOf(svm.vectors, i));
  }
  return {
    ...svm,
    kernel: { ...svm.kernel, offset: 0 },
    vectors: { rows: 1, columns: values.length, values },
    coefficients: Float64Array.of(1),
  };
}
