import { expect, test } from "vitest";
import { problemsOf, study } from "./library.ts";

const files = {
  "power.ts": "export const power: number = 0.5;",
  "root.ts": `
import { defineTransform } from "winnowflow";
import { power } from "./power.ts";
export const root = defineTransform({
  name: "root",
  replay: () => ({ apply: (sample) => sample.map((value) => value ** power) }),
});`,
  "gap.ts": `
import { auc, defineFitness, rowsOf } from "winnowflow";
export const gap = defineFitness({
  name: "gap",
  rate: ({ x, y }) => auc(Float64Array.from(rowsOf(x), (row) => row.reduce((a, b) => a + b)), y),
});`,
  "total.ts": `
import { defineModel } from "winnowflow";
export const total = defineModel({
  name: "total",
  fit: (x) => ({ samples: x.rows }),
  score: (fitted, sample) => sample.reduce((a, b) => a + b) + 1,
});`,
  "seen.ts": `
import { defineMetric, defineStep, option, table, tableType, training } from "winnowflow";
import { isMainThread } from "node:worker_threads";
export const top = defineMetric({ name: "top", measure: (scores) => Math.max(...scores) });
export const seen = defineStep({
  name: "seen",
  options: { data: option.input("", training) },
  outputs: { samples: tableType },
  run: ({ data }) => ({ samples: table(data.samples.map((sample) => ({ sample, isMainThread }))) }),
});`,
  "workflow.yaml": `
plugins: [./root.ts, ./gap.ts, ./total.ts, ./seen.ts]
steps:
  cohort: { use: simulate, samples: 40, features: 12 }
  parts: { use: split, data: $cohort }
  seen: { use: seen, data: $parts }
  rooted: { use: root, data: $parts }
  chosen: { use: select.ga, data: $rooted, fitness: gap, population: 10, generations: 2 }
  model: { use: train, data: $chosen, model: total }
  scores: { use: evaluate, model: $model, data: $parts, metrics: [top] }
outputs: { scores: $scores, samples: $scores.samples, seen: $seen }`,
};

test("plug-ins run on worker threads, and see only training samples", async () => {
  const { tables } = await study(files).go();
  const tested = tables.samples.map(({ sample }) => sample);
  expect(tables.seen).toHaveLength(32);
  expect(
    tables.seen.filter(({ sample, isMainThread }) => isMainThread || tested.includes(sample)),
  ).toEqual([]);
  expect(tables.scores[0].top).toBe(Math.max(...tables.samples.map(({ score }) => score)));
});

test("an edit re-runs exactly the tasks that use or replay the code", async () => {
  const { go, write } = study(files);
  const after = async (name, from, to) => {
    write({ [name]: files[name].replace(from, to) });
    return go();
  };
  const { tables } = await go();

  expect((await after("power.ts", "export", "// A comment.\nexport")).executed).toEqual([]);
  // The search finds the same subset, so the change spreads no further.
  expect((await after("gap.ts", "=> auc(", "=> 2 * auc(")).executed).toEqual(["chosen"]);

  const rescored = await after("total.ts", "+ 1", "+ 2");
  expect(rescored.executed).toEqual(["model", "scores"]);
  expect(rescored.tables.scores[0].top).toBeCloseTo(tables.scores[0].top + 1);

  expect((await after("power.ts", "0.5", "0.25")).executed).toEqual([
    "rooted",
    "chosen",
    "model",
    "scores",
  ]);
});

test("a plug-in that uses an installed package re-runs when its version changes", async () => {
  const manifest = (version) => JSON.stringify({ name: "half", version, main: "index.js" });
  const { go, write } = study({
    ...files,
    "power.ts": `import half from "half"; export const power = half;`,
    "node_modules/half/index.js": "module.exports = 0.5;",
    "node_modules/half/package.json": manifest("1.0.0"),
  });
  expect((await go()).status).toBe("done");
  write({ "node_modules/half/package.json": manifest("1.0.1") });
  expect((await go()).executed).toContain("rooted");
});

const stepWith = (members) => `
import { defineStep, option, table, tableType } from "winnowflow";
export const my = defineStep({ name: "my", outputs: { rows: tableType }, run() {}, ${members} });`;

test("a plug-in's own check that throws is a problem of the workflow", async () => {
  const { code, stderr } = await study({
    "my.ts": stepWith("check: (settings) => settings.a.b"),
    "workflow.yaml": "plugins: [./my.ts]\nsteps: { a: { use: my } }",
  }).winnow("check", "workflow.yaml");
  expect(stderr).toMatch(/step "a": TypeError.*my\.ts:3/);
  expect(code).toBe(2);
});

test("a plug-in that uses a file's name gets the right one for files of equal content", async () => {
  const { tables } = await study({
    "my.ts": stepWith(
      "options: { f: option.file() }, run: ({ f }) => ({ rows: table([{ name: f.name }]) })",
    ),
    "a.txt": "same",
    "b.txt": "same",
    "workflow.yaml": `plugins: [./my.ts]
matrix: { f: [a.txt, b.txt] }
steps: { names: { use: my, f: $matrix.f } }
outputs: { names: $names }`,
  }).go();
  expect(tables.names.map(({ name }) => name)).toEqual(["a.txt", "b.txt"]);
});

test.each([
  ["a syntax error", "export const = 1;", /my\.ts:1:14 Expected/],
  ["a missing import", 'import "./absent.ts";', /Could not resolve "\.\/absent\.ts"/],
  ["no outputs", stepWith("outputs: {}"), /needs "outputs"/],
  [
    "a reserved option",
    stepWith("options: { seed: option.integer() }"),
    /cannot have an option "seed"/,
  ],
  ["an untyped option", stepWith("options: { k: 5 }"), /must declare "k"/],
  [
    "bounds for a description",
    stepWith("options: { k: option.integer({ min: 1 }) }"),
    /option.integer takes a description first/,
  ],
  [
    "a list with no description",
    stepWith("options: { k: option.list(option.text()) }"),
    /option.list takes a description first/,
  ],
  ["no definition", "export const one = 1;", /exports no definition/],
  ["a name that is taken", files["gap.ts"].replace('"gap"', '"cv"'), /already is a fitness "cv"/],
])("a plug-in with %s is a problem of the workflow", async (_, source, message) => {
  const problems = await problemsOf("plugins: [./my.ts]\nsteps: {}", { "my.ts": source });
  expect(problems).toEqual([expect.stringMatching(message)]);
});

test("a faulty plug-in step fails with its cause", async () => {
  const { errors } = await study({
    "my.ts": `
import { defineStep, option, table, tableType, datasetType } from "winnowflow";
const step = (name, run) => defineStep({ name, outputs: { rows: tableType }, run });
export const steps = [
  step("throws", () => JSON.parse("null").length),
  step("unseeded", (_, { seed }) => ({ rows: table([{ seed }]) })),
  step("misshapen", () => ({ rows: [] })),
];`,
    "workflow.yaml": `plugins: [./my.ts]
steps: { a: { use: throws }, b: { use: unseeded }, c: { use: misshapen } }`,
  }).go();
  expect(errors).toEqual([
    expect.stringMatching(/^a: TypeError: .* \(at .*my\.ts:5:\d+\)$/),
    expect.stringMatching(/^b: .*random: true/),
    expect.stringMatching(/^c: .*"rows" is a table/),
  ]);
});

test("a plug-in cannot take a dataset with its test samples", async () => {
  const problems = await problemsOf(
    "plugins: [./my.ts]\nsteps: { cohort: { use: simulate }, a: { use: peek, data: $cohort } }",
    {
      "my.ts": `
import { datasetType, defineStep, option, table, tableType } from "winnowflow";
export const peek = defineStep({
  name: "peek",
  options: { data: option.input("", datasetType) },
  outputs: { rows: tableType },
  run: () => ({ rows: table([]) }),
});`,
    },
  );
  expect(problems).toEqual([
    expect.stringMatching(/step "a": leak: .*option.input\(doc, training\)/),
  ]);
});
