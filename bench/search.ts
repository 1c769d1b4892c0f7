/** One BiGAMi search on the Ravel Nugent cohort, against the same search in scikit-learn. */
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Papa from "papaparse";
import { parse, stringify } from "yaml";
import { measure, python, reference, report, scratch, winnow } from "./measure.ts";

const FOLDS = 5;
const ROUNDS = 3;

const table = join(reference, "data/mlrepo/ravel/refseq/otutable.txt");
const metadata = join(reference, "data/mlrepo/ravel/task-nugent-category.txt");

interface Cost {
  readonly fits: number;
  readonly seconds: number;
}

/** The study's own protocol, cut down to one run on one input. */
function oneSearch(): string {
  const file = resolve(import.meta.dirname, "../workflows/bigami/protocol.yaml");
  const { steps } = parse(readFileSync(file, "utf8")) as { steps: { varying: object } };
  const cohort = { use: "ingest", table, metadata, label: "Var", positive: "high" };
  return stringify({
    name: "search",
    seed: 1,
    params: { runs: 1 },
    matrix: { transform: ["clr"] },
    steps: { cohort, ...steps, varying: { ...steps.varying, data: "$cohort" } },
    outputs: { history: "$search.history", scores: "$scores" },
  });
}

/** The whole command on an empty cache: starting Node, reading and preparing the table included. */
function costOfWinnow(): Cost {
  const folder = scratch();
  writeFileSync(join(folder, "workflow.yaml"), oneSearch());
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

report("CPU time per fit, as a share of scikit-learn's", median / perFit(baseline), { max: 1 / 8 });
