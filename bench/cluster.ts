/** What a task on Slurm costs the coordinator, on the one-node cluster of scripts/slurm.sh. */
import { join } from "node:path";
import type { RunOptions } from "../packages/cli/src/index.ts";
import { builtLibrary, report, scratch } from "./measure.ts";

const { run } = await builtLibrary();

/** The CPU seconds of this process, which leaves out the jobs and Slurm's commands. */
async function coordinate(tasks: number, profile: RunOptions["profile"] & object) {
  const folder = scratch();
  const before = process.cpuUsage();
  const { outputs } = await run(join(import.meta.dirname, "fanout/threads.yaml"), {
    set: { tasks },
    cache: join(folder, "cache"),
    out: join(folder, "out"),
    report: false,
    executor: "slurm",
    profile: { local: 0, poll: 2, ...profile },
  });
  const { user, system } = process.cpuUsage(before);

  const total = outputs[0]?.table?.rows[0]?.total;
  if (total !== (tasks * (tasks + 1) * (2 * tasks + 1)) / 6) throw new Error("the sum is wrong");
  return (user + system) / 1e6;
}

if (process.env.WINNOW_TEST_SLURM) {
  process.env.SLURM_CONF = process.env.WINNOW_TEST_SLURM;
  await coordinate(1, {});
  // A target of 1 ms lets one coordinator, at half a core, feed 500 cores with tasks of a second.
  report("ms for each of 10,000 packed tasks", (await coordinate(10_000, {})) / 10, { max: 1 });
  const alone = await coordinate(100, { pack: 1e-9 });
  console.log(`ms for each of 100 tasks in jobs of their own: ${(alone * 10).toPrecision(2)}`);
} else {
  console.log("skipped: WINNOW_TEST_SLURM names no test Slurm; see scripts/slurm.sh");
}
