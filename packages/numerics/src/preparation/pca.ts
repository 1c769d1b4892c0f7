/** Principal components, from the eigenvectors of the smaller of a table's two Gram matrices. */
import { addScaled, dot, range, rowOf, rowsOf, zeros, type Matrix } from "../matrix.ts";
import { profileOf } from "./profile.ts";

export interface Projection {
  readonly centre: Float64Array;
  /** One row of unit length for each component, the largest variance first. */
  readonly loadings: Matrix;
}

export interface Decomposition extends Projection {
  /** With n - 1 in the denominator, as in scikit-learn and R. */
  readonly variances: Float64Array;
  /** Of all features together, and so of all components, whether kept or not. */
  readonly total: number;
}

export interface Wanted {
  readonly components?: number | undefined;
  /** Stops at the component with which this share of the variance is reached. */
  readonly share?: number | undefined;
}

/** Loadings this close are equal but for rounding, which must not decide a sign. */
const TIE = 1e-9;

/** Components without variance are left out. Each of the others has its heaviest loading positive. */
export async function principalComponents(x: Matrix, wanted: Wanted = {}): Promise<Decomposition> {
  const { EigenvalueDecomposition } = await import("ml-matrix");

  const centre = profileOf(rowsOf(x), x.columns).mean;
  const samples = Array.from(rowsOf(x), (row) => row.map((value, j) => value - centre[j]!));
  const isWide = x.columns > x.rows;
  const gram = gramOf(isWide ? samples : transposed(samples));
  const eigen = new EigenvalueDecomposition(gram, { assumeSymmetric: true });

  const squares = eigen.realEigenvalues;
  const total = gram.reduce((sum, row, i) => sum + row[i]!, 0);
  const rounding = total * Math.max(x.rows, x.columns) * Number.EPSILON;
  const ranked = range(squares.length)
    .filter((i) => squares[i]! > rounding)
    .toSorted((a, b) => squares[b]! - squares[a]!)
    .slice(0, Math.min(x.rows - 1, wanted.components ?? Infinity));

  let explained = 0;
  const goal = (wanted.share ?? Infinity) * total;
  const last = ranked.findIndex((i) => (explained += squares[i]!) >= goal);
  const kept = last < 0 ? ranked : ranked.slice(0, last + 1);

  const loadings = zeros(kept.length, x.columns);
  for (const [component, i] of kept.entries()) {
    const vector = eigen.eigenvectorMatrix.getColumn(i);
    const loading = rowOf(loadings, component);
    // An eigenvector over the samples says how to combine them into the component.
    if (isWide) for (const [s, sample] of samples.entries()) addScaled(loading, vector[s]!, sample);
    else loading.set(vector);
    orient(loading);
  }

  const variances = Float64Array.from(kept, (i) => squares[i]! / (x.rows - 1));
  return { centre, loadings, variances, total: total / (x.rows - 1) };
}

/** A sample's score on each component. It centres the sample in place. */
export function project(sample: Float64Array, { centre, loadings }: Projection): Float64Array {
  addScaled(sample, -1, centre);
  const scores = new Float64Array(loadings.rows);
  for (let k = 0; k < scores.length; k++) scores[k] = dot(sample, rowOf(loadings, k));
  return scores;
}

/** The positions of the largest loadings of either sign, the largest first. */
export function heaviestOf(loading: Float64Array, most: number): number[] {
  return range(loading.length)
    .toSorted((a, b) => Math.abs(loading[b]!) - Math.abs(loading[a]!))
    .slice(0, most);
}

function transposed(rows: readonly Float64Array[]): Float64Array[] {
  return range(rows[0]!.length).map((j) => Float64Array.from(rows, (row) => row[j]!));
}

function gramOf(vectors: readonly Float64Array[]): number[][] {
  const gram = vectors.map(() => vectors.map(() => 0));
  for (const [i, vector] of vectors.entries()) {
    for (let j = 0; j <= i; j++) gram[i]![j] = gram[j]![i] = dot(vector, vectors[j]!);
  }
  return gram;
}

function orient(loading: Float64Array): void {
  const largest = loading.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const leader = loading.find((value) => Math.abs(value) >= largest * (1 - TIE))!;
  const factor = Math.sign(leader) / Math.sqrt(dot(loading, loading));
  for (let j = 0; j < loading.length; j++) loading[j]! *= factor;
}
