/** A hundred BiGAMi searches on one core and on two, by wall time. Both must be idle. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { searches } from "./bigami-search.ts";
import { measure, report, scratch, winnow } from "./measure.ts";

const RUNS = Number(process.env.SEARCHES ?? 100);

function runOn(cores: number) {
  const folder = scratch();
  writeFileSync(join(folder, "workflow.yaml"), searches(RUNS));
  const pinned = ["taskset", "--cpu-list", `0-${cores - 1}`, ...winnow];
  const command = [...pinned, "run", "workflow.yaml", "--jobs", String(cores), "--out", "out"];
  const { wallSeconds, cpuSeconds } = measure(command, folder);
  console.log(
    `${RUNS} searches on ${cores} of the cores: ${wallSeconds.toFixed(1)} seconds, ` +
      `${cpuSeconds.toFixed(1)} of CPU time`,
  );
  const tables = ["history", "scores"].map((name) => readFileSync(join(folder, `out/${name}.tsv`)));
  return { wallSeconds, bytes: Buffer.concat(tables) };
}

const [one, two] = [runOn(1), runOn(2)];
if (!one.bytes.equals(two.bytes)) throw new Error("the two runs wrote different results");
report("times as fast on two cores", one.wallSeconds / two.wallSeconds, { min: 1.8 });
