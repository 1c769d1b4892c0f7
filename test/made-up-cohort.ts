/** Small cohorts whose truth is known, as the files that a user would have. */
import { range } from "@winnow/numerics/matrix";
import { Random } from "@winnow/numerics/random";

export const FEATURES = 12;

/** Odd samples are cases. `boost(i, j)` is added to the log abundance of feature j in sample i. */
export function countsOf(seed, samples, boost = (i, j) => (j === 0 ? 2.5 * (i % 2) : 0)) {
  const random = new Random(seed);
  return range(samples).map((i) =>
    range(FEATURES).map((j) => 1 + Math.round(Math.exp(5 + boost(i, j) + 0.7 * random.normal()))),
  );
}

export const sharesOf = (counts, whole = 1) =>
  counts.map((row) => row.map((value) => (whole * value) / row.reduce((a, b) => a + b)));

const lines = (rows) => `${rows.map((row) => row.join("\t")).join("\n")}\n`;

/** Features in rows. A feature that `feature` gives no name is left out. */
export function tableOf(
  counts,
  { sample = (i) => `s${i}`, feature = (j) => `f${j}`, lineage = null } = {},
) {
  const kept = range(FEATURES).filter((j) => feature(j));
  return lines([
    ["#OTU ID", ...counts.map((_, i) => sample(i)), ...(lineage ? ["taxonomy"] : [])],
    ...kept.map((j) => [
      feature(j),
      ...counts.map((row) => row[j]),
      ...(lineage ? [lineage(j)] : []),
    ]),
  ]);
}

export function metadataOf(samples, columns = {}, sample = (i) => `s${i}`) {
  const all = { state: (i) => (i % 2 ? "case" : "control"), ...columns };
  const cellsOf = (i) => Object.values(all).map((cell) => cell(i));
  return lines([
    ["id", ...Object.keys(all)],
    ...range(samples).map((i) => [sample(i), ...cellsOf(i)]),
  ]);
}

export const ingest = (name, more = "positive: case") =>
  `{ use: ingest, table: ${name}.tsv, metadata: ${name}-meta.tsv, label: state, ${more} }`;
