import { expect, test } from "vitest";
import { check } from "../dist/index.js";
import { study } from "./library.ts";
import { countsOf, FEATURES, ingest, metadataOf, sharesOf, tableOf } from "./made-up-cohort.ts";
import { root } from "./project.ts";

const [first, second] = [countsOf(1, 24), countsOf(2, 24)];
const subject = (i) => `p${2 * Math.floor(i / 4) + (i % 2)}`;
const state = (i) => (i % 2 ? "Y" : "N");
const files = {
  "a.tsv": tableOf(first),
  "a-meta.tsv": metadataOf(24, { subject }),
  "b.tsv": tableOf(second, { feature: (j) => (j === 5 ? "only" : `f${j}`) }),
  "b-meta.tsv": metadataOf(24, { state, subject }),
};

const sources = `
  a: ${ingest("a", "positive: case, group: subject")}
  b: ${ingest("b", "positive: Y, group: subject")}`;

const leaveOneOut = (merge = "studies: { a: $a, b: $b }", more = "") => `
matrix: { study: [a, b] }
steps: ${sources}${more}
  both: { use: merge, ${merge} }
  parts: { use: split, data: $both, test: { study: $matrix.study } }
  clr: { use: transform, data: $parts, method: clr }
  model: { use: train, data: $clr }
  scores: { use: evaluate, model: $model, data: $parts, bootstrap: 100 }
outputs: { both: $both, scores: $scores, strata: $scores.strata, intervals: $scores.intervals }`;

const merged = (changed = {}, workflow = leaveOneOut()) =>
  study({ "workflow.yaml": workflow, ...files, ...changed });

test("studies with the same sample ids and subjects stay apart, and each can be left out", async () => {
  const { go, rows } = merged();
  const { errors, tables } = await go();
  expect(errors).toEqual([]);
  const byId = Object.fromEntries(rows("both").map((row) => [row.sample, row]));
  expect(Object.keys(byId)).toHaveLength(48);
  expect(byId["a/s1"]).toMatchObject({ label: "case/Y", f5: `${first[1][5]}`, only: "0" });
  expect(byId["b/s2"]).toMatchObject({
    label: "control/N",
    f5: "0",
    only: `${second[2][5]}`,
    f6: `${second[2][6]}`,
  });
  expect(tables.strata).toMatchObject(
    tables.scores.map(({ study: name, auc }) => ({ stratum: name, samples: 24, auc })),
  );
  for (const { auc } of tables.scores) expect(auc).toBeGreaterThan(0.8);
  for (const { low, value, high } of tables.intervals)
    expect([low, value, high]).toEqual([low, value, high].map(Number).toSorted((x, y) => x - y));
});

test("a sample in two studies is caught, even renamed and as proportions", async () => {
  const copied = second.with(3, first[7]);
  for (const [table, relation] of [
    [copied, "very values"],
    [sharesOf(copied), "another export"],
  ]) {
    const { errors } = await merged({ "b.tsv": tableOf(table) }).go();
    expect(errors).toEqual([expect.stringMatching(`overlap.*${relation} of 1 sample \\("s3"\\)`)]);
  }
});

test("counts and proportions are merged only on one scale", async () => {
  const shares = { "b.tsv": tableOf(sharesOf(second, 100)) };
  expect((await merged(shares).go()).errors).toEqual([
    expect.stringMatching(/"a" holds counts.*"b" holds percentages/),
  ]);
  const { go, rows } = merged(shares, leaveOneOut("studies: { a: $a, b: $b }, proportions: true"));
  expect((await go()).errors).toEqual([]);
  const valueOf = (id) => Number(rows("both").find(({ sample }) => sample === id).f0);
  expect(valueOf("a/s0")).toBeCloseTo(sharesOf(first)[0][0], 12);
  expect(valueOf("b/s0")).toBeCloseTo(sharesOf(second)[0][0], 12);
});

test("studies whose ids differ, or mean different taxa, merge only once collapsed", async () => {
  const lineage = (j) => `k__K;p__P;c__C;o__O;f__F;g__G${j}`;
  const a = { "a.tsv": tableOf(first, { lineage }) };
  const collapsed = leaveOneOut(
    "studies: { a: $ga, b: $gb }",
    `
  ga: { use: collapse, data: $a, rank: genus }
  gb: { use: collapse, data: $b, rank: genus }`,
  );
  for (const [feature, message] of [
    [(j) => `otu${j}`, "that no other study has"],
    [(j) => `f${(j + 1) % FEATURES}`, "the same ids for different taxa"],
  ] as const) {
    const { go, write, rows } = merged({ ...a, "b.tsv": tableOf(second, { feature, lineage }) });
    expect((await go()).errors).toEqual([expect.stringContaining(message)]);
    write({ "workflow.yaml": collapsed });
    expect((await go()).errors).toEqual([]);
    expect(rows("both").find(({ sample }) => sample === "b/s0")[lineage(4)]).toBe(
      `${second[0][4]}`,
    );
  }
});

test("merging does not hide from the audit which samples and subjects a model saw", async () => {
  const again = (
    more,
  ) => `steps: ${sources.replace("positive: case,", "positive: case, exclude: [s0, s1],")}
  both: { use: merge, studies: { a: $a, b: $b } }
  model: { use: train, data: $both }
  again: ${ingest("a", `positive: case, group: subject, ${more}`)}
  scores: { use: evaluate, model: $model, data: $again }`;
  const metadata = { "a-meta.tsv": metadataOf(24, { subject, early: (i) => i < 2 }) };
  const errorsOf = async (more) => (await merged(metadata, again(more)).go()).errors;
  expect(await errorsOf("unmatched: drop")).toEqual([expect.stringMatching(/saw 22 test samples/)]);
  expect(await errorsOf("where: { early: true }")).toEqual([
    expect.stringMatching(/the groups of 2 test samples/),
  ]);
});

test("two parts of one table keep their subjects in common", async () => {
  const part = (visit) => ingest("a", `positive: case, group: subject, where: { visit: ${visit} }`);
  const workflow = `steps:
  one: ${part(0)}
  two: ${part(1)}
  both: { use: merge, studies: { one: $one, two: $two } }
  parts: { use: split, data: $both, test: { study: two } }`;
  const metadata = { "a-meta.tsv": metadataOf(24, { subject, visit: (i) => (i >> 1) % 2 }) };
  expect((await merged(metadata, workflow).go()).errors).toEqual([
    expect.stringContaining("on both sides of the split"),
  ]);
});

test("the study of transfer between two diabetes cohorts is sound", async () => {
  await expect(check(`${root}/workflows/diabetes-transfer/workflow.yaml`)).resolves.toBeDefined();
});
