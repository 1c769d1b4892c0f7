import { Random } from "@winnow/numerics/random";
import { expect, test } from "vitest";
import { check, predict } from "../dist/index.js";
import { tsv } from "./formats.ts";
import { problemsOf, study } from "./library.ts";
import { root } from "./project.ts";

/** Two species swing widely together, and mean nothing. `up` and `down` follow the label. */
function cohort() {
  const random = new Random("pca");
  const labels = Array.from({ length: 40 }, (_, i) => i % 2);
  const swing = labels.map(() => random.below(200));
  const noisy = (mean) => labels.map((y, i) => mean(y, i) + random.below(5));
  const counts = {
    loud: noisy((_, i) => swing[i]),
    louder: noisy((_, i) => 2 * swing[i]),
    up: noisy((y) => 10 + 8 * y),
    down: noisy((y) => 20 - 6 * y),
    idle: noisy(() => 3),
    // In 30% of the ill, and so in 15% of all.
    rare: labels.map((y, i) => (y && i < 12 ? 1 : 0)),
  };
  const ids = labels.map((_, i) => `s${i}`);
  const files = {
    "table.tsv": tsv(
      `id ${ids.join(" ")}`,
      ...Object.entries(counts).map(([name, row]) => `${name} ${row.join(" ")}`),
    ),
    "metadata.tsv": tsv("id state", ...ids.map((id, i) => `${id} ${labels[i] ? "ill" : "well"}`)),
    "taxonomy.tsv": tsv(...Object.keys(counts).map((name) => `${name} k__B;g__Gus;s__${name}`)),
  };
  return { counts, files };
}

const { counts, files } = cohort();

const INGEST = `
steps:
  cohort: { use: ingest, table: table.tsv, metadata: metadata.tsv, taxonomy: taxonomy.tsv, label: state, positive: ill }`;

const studyOf = (rest) => study({ ...files, "workflow.yaml": INGEST + rest });

const column = (rows, name) => rows.map((row) => row[name]);

test("filter judges prevalence by class, and keeps the most abundant", async () => {
  const { tables } = await studyOf(`
  overall: { use: filter, data: $cohort, prevalence: 0.3 }
  either: { use: filter, data: $cohort, prevalence: 0.3, per_class: true }
  neither: { use: filter, data: $cohort, prevalence: 0.31, per_class: true }
  top: { use: filter, data: $cohort, top: 3 }
outputs: { overall: $overall.features, either: $either.features, neither: $neither.features, top: $top.features }
`).go();
  const kept = (name) => column(tables[name], "feature").toSorted();
  expect(kept("overall")).toEqual(["down", "idle", "loud", "louder", "up"]);
  expect(kept("either")).toEqual(["down", "idle", "loud", "louder", "rare", "up"]);
  expect(kept("neither")).toEqual(kept("overall"));
  expect(kept("top")).toEqual(["down", "loud", "louder"]);
});

test("a search finds the quiet component, and it traces back to signed taxa", async () => {
  const { go, path } = studyOf(`
  pcs: { use: pca, data: $cohort }
  scaled: { use: scale, data: $pcs, method: zscore }
  best: { use: select.exhaustive, data: $scaled, max_size: 2, top: 100, fitness: &fit { use: cv, model: logistic } }
  runs: { use: select.ga, data: $scaled, max_size: 2, population: 12, generations: 2, unique: true, fitness: *fit, repeat: 3 }
  found: { use: agreement, data: $scaled, selections: $runs.features, reference: $best.features, over: [run] }
  rated: { use: rate, data: $best, fitness: *fit }
  first: { use: select.first, data: $scaled, k: 2 }
  model: { use: train, data: $first, model: logistic }
  traced: { use: trace, data: $first, weights: $model.weights, heaviest: 6 }
outputs: { candidates: $best.candidates, found: $found, rated: $rated, traced: $traced, terms: $traced.terms, model: $model }
`);
  const { tables, errors } = await go();
  expect(errors).toEqual([]);
  expect(new Set(column(tables.candidates, "candidate")).size).toBe(6 + 15);
  expect(tables.candidates.filter((row) => row.candidate === "1")).toEqual([
    { candidate: "1", feature: "PC2", score: tables.rated[0].fitness },
  ]);
  expect(tables.found).toEqual([{ runs: 3, identical: 3, frequency: 1, overlap: 1 }]);
  expect(tables.terms[0].terms).toMatch(/^PC1[+-], PC2\+$/);
  expect(tables.traced.filter((row) => row.component === "PC2").slice(0, 2)).toMatchObject([
    { taxon: "Gus up", direction: "ill", net_direction: "ill" },
    { taxon: "Gus down", direction: "well", net_direction: "well" },
  ]);

  // The net weights are the saved model itself, but for its intercept.
  const net = tables.traced.filter((row) => row.component === "PC1");
  const { scores } = await predict(path("out/model.model.json"), path("table.tsv"));
  const intercepts = scores.map(({ score }, i) =>
    net.reduce((rest, row) => rest - row.net_weight * counts[row.feature][i], score),
  );
  for (const intercept of intercepts) expect(intercept).toBeCloseTo(intercepts[0], 9);
});

test("components come from the training samples of the class asked for", async () => {
  const { tables } = await studyOf(`
  parts: { use: split, data: $cohort, test: 0.8 }
  pcs: { use: pca, data: $parts, basis: positive, heaviest: 2 }
outputs: { scores: $pcs.scores, variance: $pcs.variance, loadings: $pcs.loadings }
`).go();
  const ill = column(
    tables.scores.filter(({ label }) => label === "ill"),
    "PC1",
  );
  const sum = (values) => values.reduce((a, b) => a + b);
  expect([tables.scores.length, ill.length]).toEqual([8, 4]);
  expect(column(tables.variance, "component")).toEqual(["PC1", "PC2", "PC3"]);
  expect(sum(ill)).toBeCloseTo(0, 9);
  expect(sum(ill.map((score) => score ** 2)) / 3).toBeCloseTo(tables.variance[0].variance, 7);
  expect(sum(column(tables.variance, "share"))).toBeCloseTo(1, 12);
  expect(column(tables.loadings, "feature").slice(0, 2)).toEqual(["louder", "loud"]);
});

test("across splits, taxa are counted and component numbers are refused", async () => {
  const { tables, errors } = await studyOf(`
  parts: { use: split, data: $cohort, folds: 3 }
  pcs: { use: pca, data: $parts }
  chosen: { use: select.kbest, data: $pcs, k: 1 }
  model: { use: train, data: $chosen, model: logistic }
  taxa: { use: annotate, data: $chosen, weights: $model.weights, heaviest: 2, over: [fold] }
  grid: { use: incidence, data: $chosen, over: [fold] }
  steady: { use: stability, selections: $chosen, data: $cohort, over: [fold] }
  whole: { use: pca, data: $cohort }
  agreed: { use: select.consensus, data: $whole, selections: $chosen.features, over: [fold] }
outputs: { taxa: $taxa, grid: $grid, steady: $steady }
`).go();
  expect(errors).toEqual([
    expect.stringContaining("agreed: a table lists the components of another"),
  ]);
  expect(tables.taxa).toMatchObject([
    { taxon: "Gus down", runs: 3, direction: "well", agreeing: 3 },
    { taxon: "Gus up", runs: 3, direction: "ill", agreeing: 3 },
  ]);
  expect(tables.steady.find(({ feature }) => feature === "up").frequency).toBe(1);
  expect(column(tables.grid, "feature")).toEqual(expect.arrayContaining(["up", "down"]));
});

test("the commonest subset is counted whole, and fitness settles a tie", async () => {
  const { tables } = await studyOf(`
  one: { use: select.first, data: $cohort, k: 1 }
  two: { use: select.kbest, data: $cohort, k: 2 }
  tied: { cases: { pick: { a: $one.features, b: $two.features } } }
  more: { cases: { pick: { a: $two.features, b: $one.features, c: $one.features } } }
  fitter: { use: select.commonest, data: $cohort, selections: $tied, over: [pick], fitness: cv }
  oftener: { use: select.commonest, data: $cohort, selections: $more, over: [pick], fitness: cv }
  same: { use: agreement, data: $cohort, selections: $more, reference: $two.features, over: [pick] }
outputs: { fitter: $fitter.winner, oftener: $oftener.subsets, kept: $oftener.features, same: $same }
`).go();
  expect(tables.fitter).toMatchObject([{ subset: "up, down", runs: 1, frequency: 0.5 }]);
  expect(tables.oftener).toMatchObject([
    { subset: "loud", runs: 2 },
    { subset: "up, down", runs: 1 },
  ]);
  expect(tables.kept).toEqual([{ feature: "loud" }]);
  expect(tables.same).toEqual([{ runs: 3, identical: 1, frequency: 1 / 3, overlap: 1 / 3 }]);
});

test("refuses what it cannot do, and says why", async () => {
  const { errors } = await studyOf(`
  wide: { use: simulate, samples: 20, features: 200 }
  a: { use: select.exhaustive, data: $wide, size: 3 }
  pcs: { use: pca, data: $cohort }
  trees: { use: train, data: $pcs, model: { use: forest, trees: 2 } }
  b: { use: trace, data: $pcs, weights: $trees.weights }
  c: { use: trace, data: $cohort, weights: $trees.weights }
  bent: { use: zscore, data: $pcs }
  model: { use: train, data: $bent, model: logistic }
  d: { use: trace, data: $bent, weights: $model.weights }
  first: { use: select.first, data: $cohort, k: 1 }
  flat: { use: transform, data: $first, method: relative }
  e: { use: pca, data: $flat, basis: negative }
`).go();
  expect(errors.toSorted()).toEqual(
    [
      "a: 200 features have more than 1,000,000 subsets of 3",
      "train a linear model",
      "are not components",
      "a step after pca changed the components",
      'no feature varies in the 20 training samples labelled "well"',
    ].map((text) => expect.stringContaining(text)),
  );
});

test("a pca before the split is a leak", async () => {
  const workflow = `${INGEST}
  pcs: { use: pca, data: $cohort }
  parts: { use: split, data: $pcs }`;
  expect(await problemsOf(workflow, files)).toEqual([expect.stringContaining('"pcs": leak')]);
});

test("the whole study of Zhang et al. passes the check", async () => {
  expect((await check(`${root}/workflows/pca-ga/workflow.yaml`)).name).toBe("pca-ga");
});
