/** Stand-ins for Slurm's commands, for what one real node cannot show. The test plays the cluster. */
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, renameSync, rmSync } from "node:fs";
import { delimiter } from "node:path";
import { onTestFinished, vi } from "vitest";

/** A script of the test's own, such as `before-sbatch`, may run first or last. */
const script = (name, body) => `#!/bin/sh
cd "$(dirname "$0")"
echo ${name} >> calls
[ ! -e before-${name} ] || . ./before-${name}
${body}
[ ! -e after-${name} ] || . ./after-${name}
`;

const COMMANDS = {
  scontrol: "cat config",
  scancel: `shift; for job; do rm -f queue/"$job" queue/"$job"_*; done`,
  squeue: "cat queue/* 2> /dev/null",
  sbatch: `
id=$(($(ls sent | wc -l) + 1))
for word; do case $word in --job-name=*) name=\${word#*=} ;; --array=0-*) last=\${word#*0-} ;; esac; done
for job in $([ -n "$last" ] && seq -f "\${id}_%g" 0 "$last" || echo $id); do
  echo "$name|$job|PENDING||main|Priority" > queue/$job
done
printf '%s\\n' "$@" > next && mv next sent/$id
echo "$id;mock"`,
};

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

export function mockSlurm({ path, read, write }, config = "MaxArraySize = 1001\nMinJobAge = 300") {
  write({ "bin/config": config, "bin/calls": "", "bin/queue/.keep": "", "bin/sent/.keep": "" });
  for (const [name, body] of Object.entries(COMMANDS)) {
    write({ [`bin/${name}`]: script(name, body) });
    chmodSync(path(`bin/${name}`), 0o755);
  }
  vi.stubEnv("PATH", path("bin") + delimiter + process.env.PATH);
  // Should a real command be reached all the same, it finds no cluster.
  vi.stubEnv("SLURM_CONF", path("bin/queue/.keep"));
  onTestFinished(() => void vi.unstubAllEnvs());

  const listed = (folder) => readdirSync(path(`bin/${folder}`)).filter((name) => name[0] !== ".");
  const argumentsOf = (job) =>
    read(`bin/sent/${parseInt(job)}`)
      .trimEnd()
      .split("\n");

  function set(job, state, { node = "n1", reason = "None" } = {}) {
    const [name] = read(`bin/queue/${job}`).split("|");
    write({ "bin/line": `${[name, job, state, node, "main", reason].join("|")}\n` });
    renameSync(path("bin/line"), path(`bin/queue/${job}`));
  }

  /** Does what a node would, but leaves the job's state to the test. */
  function work(job) {
    const words = argumentsOf(job);
    const [, index] = job.split("_");
    const env = { ...process.env, SLURM_ARRAY_TASK_ID: index };
    return spawnSync("sh", words.slice(words.indexOf("--no-requeue") + 1), {
      env,
      encoding: "utf8",
    });
  }

  return {
    set,
    work,
    argumentsOf,
    sent: () => listed("sent").length,
    submitted: (arrays) => until(() => listed("sent").length >= arrays),
    queue: () => listed("queue"),
    forget: (job) => rmSync(path(`bin/queue/${job}`)),
    calls: (name) => read("bin/calls").split(`${name}\n`).length - 1,
    hook: (name, body) => write({ [`bin/${name}`]: body }),
    finish(job) {
      work(job);
      set(job, "COMPLETED");
    },
  };
}
