import { expect, test } from "vitest";
import { project } from "./project.ts";

const study = `
matrix:
  k: [2, 8]
steps:
  cohort: { use: simulate, samples: 60, features: 20, biomarkers: 3 }
  parts: { use: split, data: $cohort, repeat: 3 }
  top: { use: select.kbest, data: $parts, score: f, k: $matrix.k }
  model: { use: train, data: $top, model: logistic }
  scores: { use: evaluate, model: $model, data: $parts }
  summary: { use: summarize, results: $scores, over: [run] }
outputs:
  summary: $summary
`;

const against = (more = "") => `${study}
expect:
  - { table: $summary, published: paper.csv, columns: { features: {} }, ${more} }
`;

test("one altered published cell gives exit 3 and is named, until it is a known deviation", async () => {
  const { winnow, write, read, run } = project({
    "workflow.yaml": against(),
    "paper.csv": "k,features\n2,2.0\n8,8.0\n",
  });
  const again = () => winnow("run", "workflow.yaml", "--out", "out");
  expect((await run()).judgements[0].verdicts).toMatchObject([
    { outcome: "passed" },
    { outcome: "passed" },
  ]);

  write({ "paper.csv": "k,features\n2,2.0\n8,8.5\n" });
  const altered = await again();
  expect(altered.code).toBe(3);
  expect(altered.stderr).toContain("(0 executed");
  expect(altered.stderr.match(/FAILED \w.*/g)).toEqual([
    "FAILED features at k=8: published 8.5, ours 8, difference -0.5, tolerance 0.05",
  ]);
  expect(altered.stderr).toMatch(/features at k=2 +2\.0 +2 +0 +0\.05 +passed/);
  expect(read("out/expect.junit.xml")).toMatch(/name="features at k=8">\s*<failure/);
  expect(read("out/expect.summary.md")).toContain(
    "| features at k=8 | 8.5 | 8 | -0.5 | 0.05 | FAILED |",
  );

  write({
    "workflow.yaml": against("deviations: [{ row: { k: 8 }, ours: 8.0, reason: a misprint }]"),
  });
  const known = await again();
  expect(known.code).toBe(0);
  expect(known.stderr).toContain("1 passed, 1 not reproduced, 0 failed");
  expect(known.stderr).toContain("not reproduced: features at k=8: a misprint");
});

test("check refuses a malformed expectation", async () => {
  const { winnow } = project({ "workflow.yaml": against("top: 3") });
  const { code, stderr } = await winnow("check", "workflow.yaml");
  expect(code).toBe(2);
  expect(stderr).toMatch(/workflow.yaml:15:5 expect: "top" does not go with "published"/);
});

test("the expectations of an included workflow are not judged", async () => {
  const { run } = project({
    "inner.yaml": against(),
    "workflow.yaml": "steps: { inner: { include: inner.yaml } }\noutputs: { summary: $inner }",
  });
  expect(await run()).toMatchObject({ status: "done", judgements: [] });
});

test("the reports do not look green when a step fails", async () => {
  const { winnow, read } = project({
    "workflow.yaml": against().replace("repeat: 3", "repeat: 3, test: { site: north }"),
    "paper.csv": "k,features\n2,2.0\n",
  });
  expect((await winnow("run", "workflow.yaml", "--out", "out")).code).toBe(1);
  expect(read("out/expect.junit.xml")).toContain(`<failure message="could not be judged`);
  expect(read("out/expect.summary.md")).toContain("Step parts failed");
});
