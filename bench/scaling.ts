/** A hundred BiGAMi searches with one job and with two, by wall time. It needs two idle cores. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { searches } from "./bigami-search.ts";
import { measure, report, scratch, winnow } from "./measure.ts";

const RUNS = Number(process.env.SEARCHES ?? 100);

function runWith(jobs: number) {
  const folder = scratch();
  writeFileSync(join(folder, "workflow.yaml"), searches(RUNS));
  const command = [...winnow, "run", "workflow.yaml", "--jobs", String(jobs), "--out", "out"];
  const { wallSeconds, cpuSeconds } = measure(command, folder);
  console.log(
    `${RUNS} searches with --jobs ${jobs}: ${wallSeconds.toFixed(1)} seconds, ` +
      `${cpuSeconds.toFixed(1)} of CPU time`,
  );
  const tables = ["history", "scores"].map((name) => readFileSync(join(folder, `out/${name}.tsv`)));
  return { wallSeconds, bytes: Buffer.concat(tables) };
}

const [one, two] = [runWith(1), runWith(2)];
if (!one.bytes.equals(two.bytes)) throw new Error("the two runs wrote different results");
report("times as fast with two jobs", one.wallSeconds / two.wallSeconds, { min: 1.8 });
