import { expect, test } from "vitest";
import { problemsOf } from "./library.ts";
import { project } from "./project.ts";

const cohort = "steps:\n  cohort: { use: simulate }\n";

test("the command reports every problem at once, with its place, and reads no data", async () => {
  const { winnow } = project({
    "workflow.yaml": `steps:
  cohort: { use: ingest, table: absent.tsv, metadata: absent.tsv, label: y, positive: 1 }
  top: { use: select.kbest, data: $cohort, scor: chi2, k: 0 }
  clr: { use: transform, data: $cohrt, method: clrr }
  scores: { use: evaluate, model: $cohort, data: $cohort }
`,
  });
  const { code, stderr } = await winnow("check", "workflow.yaml");
  expect(code).toBe(2);
  expect(stderr.trim().split("\n")).toEqual([
    'workflow.yaml:3:44 step "top": "scor" is not an option; did you mean "score"?',
    'workflow.yaml:3:59 step "top": "k" must be a whole number of at least 1, not 0',
    'workflow.yaml:4:32 step "clr": $cohrt refers to nothing: there is no step "cohrt"; did you mean "cohort"?',
    'workflow.yaml:4:48 step "clr": "method" must be one of "relative", "clr", "log", "presence", not "clrr"; did you mean "clr"?',
    'workflow.yaml:5:35 step "scores": "model" must be a reference to a model, not the dataset $cohort',
  ]);
});

test.each([
  ["an unknown section", `${cohort}output: {}`, /3:1 .*did you mean "outputs"/],
  ["an unknown step", "steps:\n  a: { use: simulat }", /2:13 .*did you mean "simulate"/],
  [
    "an unknown part",
    `${cohort}  b: { use: train, data: $cohort, model: sdg }`,
    /did you mean "sgd"/,
  ],
  [
    "an unknown option of a part",
    `${cohort}  b: { use: train, data: $cohort, model: { use: sgd, alpah: 1 } }`,
    /"alpah" is not an option of "model"; did you mean "alpha"/,
  ],
  ["a missing option", `${cohort}  b: { use: select.kbest, data: $cohort }`, /"k" is missing/],
  ["an unknown output", `${cohort}outputs: { a: $cohort.plantd }`, /did you mean "planted"/],
  [
    "an unknown parameter",
    "params: { n: 9 }\nsteps:\n  a: { use: simulate, samples: $params.nn }",
    /did you mean "n"/,
  ],
  [
    "a missing field of the matrix",
    "matrix: { size: { a: { n: 9 }, b: { m: 9 } } }\nsteps:\n  a: { use: simulate, samples: $matrix.size.n }",
    /has no field "n"/,
  ],
  [
    "a bad value at one place on the matrix",
    "matrix: { n: [9, x] }\nsteps:\n  a: { use: simulate, samples: $matrix.n }",
    /1:18 .*not "x"/,
  ],
  [
    "a cycle",
    "steps:\n  a: { use: shuffle, data: $b }\n  b: { use: shuffle, data: $a }",
    /3:28 .*a -> b -> a/,
  ],
  [
    "an axis added twice",
    "steps:\n  a: { use: simulate, repeat: 2 }\n  b: { use: shuffle, data: $a, repeat: 2 }",
    /axis "run" is already there/,
  ],
  [
    "a gather over an axis that is not there",
    "steps:\n  a: { use: simulate, repeat: 2 }\n  b: { use: annotate, data: $a, over: [runs] }",
    /no input has the axis "runs"; did you mean "run"/,
  ],
  [
    "a gather into an input that takes one value",
    "steps:\n  a: { use: simulate, repeat: 2 }\n  b: { use: shuffle, data: $a, over: run }",
    /takes one dataset/,
  ],
  [
    "axes of one name and two sizes",
    `steps:
  a: { use: simulate, repeat: 2 }
  b: { use: simulate, repeat: 3 }
  c: { use: select.consensus, data: $a, selections: $b.planted }`,
    /"run" has 2 values in one place and 3 values/,
  ],
  [
    "cases of two types",
    `${cohort}  b: { cases: { m: { x: $cohort, y: $cohort.planted } } }`,
    /one type/,
  ],
  [
    "cases with different axes",
    `${cohort}  a: { use: simulate, repeat: 2 }\n  b: { cases: { m: { x: $cohort, y: $a } } }`,
    /same axes/,
  ],
  ["a workflow that includes itself", "steps:\n  a: { include: workflow.yaml }", /includes itself/],
  ["a key given twice", `${cohort}  cohort: { use: simulate }`, /3:3 "cohort" is given twice/],
  ["broken YAML", "steps: [a", /not valid YAML/],
  ["an empty file", "", /a workflow is a map/],
  ["an output name that is a path", `${cohort}outputs: { ../up: $cohort }`, /cannot be a name/],
  ["a workflow name that is a path", `name: ../up\n${cohort}`, /"name" names a folder/],
  ["a leak without a reason", 'steps:\n  a: { use: simulate, leak: " " }', /must give the reason/],
  ["a leak that is switched off", "steps:\n  a: { use: simulate, leak: false }", /or be null/],
  [
    "an axis named like a column",
    `matrix: { feature: [1, 2] }\n${cohort}  b: { use: select.kbest, data: $cohort, k: $matrix.feature }\noutputs: { b: $b.features }`,
    /has a column "feature".*rename the axis/,
  ],
  ["too many tasks", "steps:\n  a: { use: simulate, repeat: 1000000000000 }", /limit is 2,000,000/],
])("%s is one problem", async (_, workflow, message) => {
  expect(await problemsOf(workflow)).toEqual([expect.stringMatching(message)]);
});

test("aliases and parameters that expand without bound are refused", async () => {
  const levels = Array.from({ length: 12 }, (_, n) => n);
  const tenOf = (item) => `[${Array(10).fill(item).join(", ")}]`;
  const aliases = levels.map((n) => `  p${n}: &a${n} ${tenOf(n ? `*a${n - 1}` : 1)}`);
  const params = levels.map((n) => `  p${n}: ${tenOf(n ? `$params.p${n - 1}` : 1)}`);
  for (const lines of [aliases, params]) {
    const [first] = await problemsOf(`params:\n${lines.join("\n")}\n${cohort}`);
    expect(first).toMatch(/expands to more than 500,000 values/);
  }
});

test("an oversized file and a deep chain of includes are refused", async () => {
  expect(await problemsOf(`${cohort}# ${"x".repeat(1e6)}`)).toEqual([
    expect.stringMatching(/larger/),
  ]);
  const link = (n) => `steps:\n  a: { include: w${n}.yaml }`;
  const chain = Object.fromEntries(
    Array.from({ length: 20 }, (_, n) => [`w${n}.yaml`, link(n + 1)]),
  );
  expect(await problemsOf(link(0), chain)).toEqual([expect.stringMatching(/more than 16 deep/)]);
});

test("a problem in an included file is placed there", async () => {
  const inner = "params: { n: 9 }\nsteps:\n  a: { use: simulate, sample: $params.n }";
  expect(
    await problemsOf("steps:\n  x: { include: inner.yaml, m: 1 }", { "inner.yaml": inner }),
  ).toEqual([
    expect.stringMatching(/^workflow.yaml:2:29 "m" is not a parameter of inner/),
    expect.stringMatching(/^inner.yaml:3:23 step "x\/a": "sample" is not an option/),
  ]);
});

test("two outputs or plots whose names differ only in capitals are refused", async () => {
  const plot = "{ table: $a.planted, mark: histogram, x: feature }";
  const problems = await problemsOf(`steps: { a: { use: simulate } }
outputs: { taxa: $a.planted, Taxa: $a.planted }
plots: { counts: ${plot}, COUNTS: ${plot} }`);
  expect(problems).toEqual([
    expect.stringContaining('output "Taxa": would be the same file as "taxa"'),
    expect.stringContaining('plot "COUNTS": would be the same file as "counts"'),
  ]);
});
