/** One run of a workflow: find its files, bring every task up to date, and write the outputs. */
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { Cache } from "../cache/cache.ts";
import { InputError } from "../errors.ts";
import { Executor } from "../execution/executor.ts";
import { locateFiles } from "../inputs/locate.ts";
import { observeSteps } from "../inputs/observe.ts";
import { upstreamOf } from "../plan/task.ts";
import { Refusal } from "../refusal.ts";
import { quote } from "../wording.ts";
import type { Workflow } from "../workflow/workflow.ts";
import { judge, verdictFiles, type Judgement } from "./expectations.ts";
import { Ledger } from "./ledger.ts";
import { publish } from "./out-folder.ts";
import { assemble, type Output } from "./outputs.ts";
import { progressOf, type Progress } from "./progress.ts";
import { makeRebuilder, type Build } from "./rebuilder.ts";
import { schedule } from "./scheduler.ts";
import { summarise, type Run } from "./summary.ts";

export interface RunOptions {
  /** By default, `results/<workflow name>`. */
  readonly out?: string;
  /** Called several times a second while tasks run, and once when they have ended. */
  readonly onProgress?: (progress: Progress) => void;
}

const TICK = "100 millis";

/** Damage met in mid-run is mended by going over the tasks again. */
const PASSES = 4;

export const runWorkflow = Effect.fnUntraced(function* (workflow: Workflow, options: RunOptions) {
  const out = options.out ?? join("results", workflow.name);
  const { objects } = yield* Cache;
  const started = performance.now();

  const work = Effect.gen(function* () {
    const slots = [...workflow.steps.flatMap(({ variants }) => variants), ...workflow.expectations];
    const located = yield* locateFiles(slots.flatMap(({ files }) => files));
    const observations = yield* observeSteps(workflow.steps);
    const ledger = new Ledger(workflow.tasks.all);
    const build: Build = { workflow, located, observations, ledger, isForced: () => false };
    yield* bringUpToDate(build, options);

    const outputs = yield* outputsOf(build);
    const judgements: Judgement[] = [];
    for (const expectation of workflow.expectations) {
      judgements.push(yield* Effect.promise(() => judge(expectation, build, objects.load)));
    }
    const seconds = (performance.now() - started) / 1000;
    return summarise(build, { out, outputs, judgements, seconds });
  });

  const withdraw = Effect.ignore(publish(out, new Map()));
  const run: Run = yield* Effect.onExit(work, (exit) =>
    Exit.isSuccess(exit) ? Effect.void : withdraw,
  );
  yield* publish(
    out,
    new Map([...run.outputs.flatMap(({ files }) => [...files]), ...verdictFiles(run)]),
  );
  return run;
});

const bringUpToDate = Effect.fnUntraced(function* (build: Build, { onProgress }: RunOptions) {
  const { ledger } = build;
  const { database, objects } = yield* Cache;
  const { capacity } = yield* Executor;

  const tick = Effect.sync(() => {
    database.commit();
    onProgress?.(progressOf(ledger, capacity));
  });

  const passes = Effect.gen(function* () {
    for (let pass = 1; ; pass++) {
      const visit = yield* makeRebuilder(build);
      yield* schedule({ tasks: ledger.tasks, upstreamOf, visit, capacity });
      if (pass === PASSES || !ledger.hasMetDamage()) return;
      objects.distrust();
      ledger.reopen();
    }
  });

  yield* Effect.raceFirst(passes, Effect.forever(Effect.delay(tick, TICK))).pipe(
    Effect.ensuring(tick),
  );
});

const outputsOf = Effect.fnUntraced(function* ({ workflow, ledger }: Build) {
  const { objects } = yield* Cache;
  const outputs: Output[] = [];
  for (const [name, source] of workflow.outputs) {
    try {
      const output = assemble(name, source, workflow, ledger, objects.load);
      if (output) outputs.push(output);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return yield* new InputError({ message: `output ${quote(name)}: ${error.message}` });
    }
  }
  return outputs;
});
