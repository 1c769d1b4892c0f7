/** One BiGAMi search on the Ravel Nugent cohort, against the same search in scikit-learn. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { metadata, searches, table } from "./bigami-search.ts";
import { measure, python, reference, report, scratch, winnow } from "./measure.ts";

const FOLDS = 5;
const ROUNDS = 3;

interface Cost {
  readonly fits: number;
  readonly seconds: number;
}

/** The whole command on an empty cache: starting Node, reading and preparing the table included. */
function costOfWinnow(): Cost {
  const folder = scratch();
  writeFileSync(join(folder, "workflow.yaml"), searches(1));
  const command = [...winnow, "run", "workflow.yaml", "--jobs", "1", "--out", "out"];
  const { cpuSeconds } = measure(command, folder);
  const history = Papa.parse<{ rated: string }>(
    readFileSync(join(folder, "out/history.tsv"), "utf8"),
    { delimiter: "\t", header: true, skipEmptyLines: true },
  );
  return { fits: FOLDS * Number(history.data.at(-1)!.rated), seconds: cpuSeconds };
}

/** The search alone, as the script times it: without imports, reading or preparation. */
function costOfBaseline(): Cost {
  const script = join(reference, "bench/sklearn_bigami.py");
  const { stdout } = measure([python, script, table, metadata], scratch());
  const { fits, cpu_seconds } = JSON.parse(stdout) as { fits: number; cpu_seconds: number };
  return { fits, seconds: cpu_seconds };
}

const perFit = ({ fits, seconds }: Cost) => seconds / fits;

function print(subject: string, { fits, seconds }: Cost): void {
  console.log(`${subject}: ${fits} fits in ${seconds.toFixed(2)} CPU seconds`);
}

// A run this short is noisy, so the median of a few is taken.
const costs = Array.from({ length: ROUNDS }, costOfWinnow);
for (const cost of costs) print("Winnow, the whole command", cost);
const median = costs.map(perFit).toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)]!;

const baseline = costOfBaseline();
print("scikit-learn, the search alone", baseline);

report("CPU time per fit, as a share of scikit-learn's", median / perFit(baseline), {
  max: 1 / 15,
});
