/** How long the command takes when there is nothing to do: the demo, fully cached, with its report. */
import { resolve } from "node:path";
import { measure, report, scratch, winnow, type Measurement } from "./measure.ts";

const RUNS = 9;

const demo = [...winnow, "run", resolve(import.meta.dirname, "../workflows/demo/workflow.yaml")];

const commands = {
  "Node alone": [process.execPath, "-e", ""],
  "winnow --version": [...winnow, "--version"],
  "demo, --no-report": [...demo, "--no-report", "--out", "bare"],
  demo: [...demo, "--json"],
};

const folder = scratch();
measure(demo, folder);

// In turns, so that a change in the machine's load falls on all alike.
const rounds = Array.from({ length: RUNS }, () =>
  Object.values(commands).map((command) => measure(command, folder)),
);

function median(command: number, figure: keyof Omit<Measurement, "stdout">): number {
  return rounds.map((round) => round[command]![figure]).toSorted((a, b) => a - b)[RUNS >> 1]!;
}

for (const [index, label] of Object.keys(commands).entries()) {
  const [cpu, wall] = [median(index, "cpuSeconds"), median(index, "wallSeconds")];
  console.log(`${label.padEnd(18)} ${cpu.toFixed(2)} s CPU, ${wall.toFixed(2)} s wall`);
}

const { executed } = JSON.parse(rounds[0]!.at(-1)!.stdout).tasks;
if (executed !== 0) throw new Error(`the demo was not cached: it executed ${executed} tasks`);
report("seconds for the cached demo", median(rounds[0]!.length - 1, "wallSeconds"), { max: 0.5 });
