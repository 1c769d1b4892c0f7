/** What the commands do, as functions. They reject with the errors of `@winnow/core/errors`. */
import { withCache } from "@winnow/core/cache/cache";
import { threadExecutor } from "@winnow/core/execution/threads";
import { runWorkflow, type RunOptions as EngineOptions } from "@winnow/core/run/run";
import type { Run } from "@winnow/core/run/summary";
import { loadWorkflow, type LoadOptions } from "@winnow/core/workflow/workflow";
import * as Effect from "effect/Effect";
import { installation } from "./installation.ts";

export interface CacheOptions {
  /** By default, `cache`. */
  readonly cache?: string;
}

export interface RunOptions extends LoadOptions, CacheOptions, EngineOptions {
  /** How many tasks run at once. By default, one per core. */
  readonly jobs?: number;
  /** Stops the run. What has finished stays cached. */
  readonly signal?: AbortSignal;
}

/** Checks a workflow without reading any data. */
export async function check(file: string, options: LoadOptions = {}) {
  const { name, steps, tasks } = await Effect.runPromise(loadWorkflow(file, installation, options));
  return { name, steps: steps.length, tasks: tasks.all.length };
}

/** Runs a workflow. A failed task or expectation does not reject: it shows in `status`. */
export function run(file: string, options: RunOptions = {}): Promise<Run> {
  const program = Effect.flatMap(loadWorkflow(file, installation, options), (workflow) =>
    runWorkflow(workflow, options).pipe(
      Effect.provide(threadExecutor(workflow, options.jobs)),
      withCache(options.cache),
    ),
  );
  return Effect.runPromise(program, { signal: options.signal });
}
