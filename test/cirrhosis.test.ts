/** The leak-free search on a real cohort: Qin et al. 2014, through MLRepo. */
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { study } from "./library.ts";
import { realData } from "./project.ts";

function onCohort(context, data) {
  const folder = join(realData(context), "mlrepo/qin2014");
  const own = study({
    "workflow.yaml": `
steps:
  cohort: { use: ingest, table: otutable.txt, metadata: task-healthy-cirrhosis.txt, label: Var, positive: Cirrhosis }
  shuffled: { use: shuffle, data: $cohort, repeat: 25 }
  parts: { use: split, ${data}, test: 0.167 }
  abundance: { use: transform, data: $parts, method: clr }
  scaled: { use: scale, data: $abundance, method: minmax }
  top: { use: select.kbest, data: $scaled, score: chi2, k: 128 }
  chosen: { use: select.ga, data: $top, fitness: bigami, population: 250, generations: 10 }
  model: { use: train, data: $chosen, model: sgd }
  scores: { use: evaluate, model: $model, data: $parts }
  summary: { use: summarize, results: $scores, over: [run] }
outputs: { summary: $summary }`,
  });
  for (const name of ["otutable.txt", "task-healthy-cirrhosis.txt"]) {
    copyFileSync(join(folder, name), own.path(name));
  }
  return own.go({ jobs: 2 }).then(({ tables }) => tables.summary[0]);
}

test("its AUC agrees with an independent implementation's 0.873", async (context) => {
  const { auc_mean, auc_sd } = await onCohort(context, "data: $cohort, repeat: 25");
  expect(Math.abs(auc_mean - 0.873)).toBeLessThan(3 * auc_sd * Math.sqrt(2 / 25));
});

test("with the labels shuffled afresh in each run, it finds nothing", async (context) => {
  const { auc_mean, auc_sd } = await onCohort(context, "data: $shuffled");
  expect(Math.abs(auc_mean - 0.5)).toBeLessThan((3 * auc_sd) / Math.sqrt(25));
});
