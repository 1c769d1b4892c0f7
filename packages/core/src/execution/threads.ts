import { availableParallelism, freemem, totalmem } from "node:os";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type { Tinypool } from "tinypool";
import { Cache } from "../cache/cache.ts";
import { DamagedObject } from "../cache/object-files.ts";
import { TaskError } from "../errors.ts";
import type { Task } from "../plan/task.ts";
import { messageOf } from "../refusal.ts";
import type { Workflow } from "../workflow/workflow.ts";
import { Executor } from "./executor.ts";
import { inputHashes, type Job, type Reply } from "./job.ts";
import { leashIn, release, type Leash } from "./scratch.ts";
import type { ThreadRequest, ThreadSetup } from "./thread.ts";

/** What a worker may need on a large table. */
const BYTES_PER_THREAD = 1e9;

/** One per core, as far as the memory goes, on this machine and within any container's limit. */
export function defaultThreads(cores = availableParallelism(), bytes = usableMemory()): number {
  return Math.max(1, Math.min(cores, Math.floor(bytes / BYTES_PER_THREAD)));
}

function usableMemory(): number {
  // macOS counts its file cache as used, so its free memory says nothing.
  const available = process.platform === "darwin" ? totalmem() / 2 : freemem();
  return Math.min(available, process.constrainedMemory() || Infinity);
}

/** Runs jobs on worker threads. A run that executes nothing starts none. */
export function threadExecutor(workflow: Workflow, threads = defaultThreads()) {
  const make = Effect.gen(function* () {
    const { folder, objects } = yield* Cache;
    let pool: Promise<Tinypool> | undefined;
    yield* Effect.addFinalizer(() => Effect.promise(async () => (await pool)?.destroy()));

    async function startPool(): Promise<Tinypool> {
      const { Tinypool } = await import("tinypool");
      const workerData: ThreadSetup = { cache: folder, plugins: workflow.plugins };
      const filename = workflow.installation.worker;
      // Idle threads stay, as they hold compiled code and decoded matrices.
      return new Tinypool({
        filename,
        workerData,
        minThreads: 0,
        maxThreads: threads,
        idleTimeout: 1e9,
      });
    }

    async function send(jobs: readonly Job[], leash: Leash, signal: AbortSignal): Promise<Reply[]> {
      const needed = [...objects.closure(jobs.flatMap(inputHashes)).keys()];
      const request: ThreadRequest = {
        jobs,
        leash,
        objects: new Map(needed.map((hash) => [hash, objects.read(hash)])),
      };
      pool ??= startPool();
      return (await pool).run(request, { signal }) as Promise<Reply[]>;
    }

    const dispatch = (jobs: readonly Job[], timeout?: number) =>
      Effect.acquireUseRelease(
        Effect.sync(() => leashIn(folder)),
        (leash) => {
          const sent = Effect.tryPromise({
            try: (signal) => send(jobs, leash, signal),
            catch: lost,
          });
          return timeout === undefined ? sent : Effect.raceFirst(sent, expiry(leash, timeout));
        },
        (leash) => Effect.sync(() => release(leash)),
      );

    const runMany = (jobs: readonly Job[]) => Effect.orElseSucceed(dispatch(jobs), () => []);

    function run(job: Job, { variant: { common } }: Task) {
      return dispatch([job], common.timeout).pipe(
        Effect.map(([reply]) => reply!),
        Effect.flatMap((reply) =>
          "result" in reply ? Effect.succeed(reply) : Effect.fail(new TaskError(reply)),
        ),
      );
    }

    return { capacity: threads, run, runMany };
  });
  return Layer.effect(Executor, make);
}

/** The clock starts with the task, since starting a thread is no fault of the step's. */
const expiry = Effect.fnUntraced(function* ({ started }: Leash, seconds: number) {
  while (Atomics.load(started, 0) === 0) yield* Effect.sleep(10);
  yield* Effect.sleep(seconds * 1000);
  return yield* new TaskError({ reason: "crashed", message: `timed out after ${seconds} s` });
});

function lost(error: unknown): TaskError {
  return error instanceof DamagedObject
    ? new TaskError({ reason: "damaged", message: error.message })
    : new TaskError({ reason: "crashed", message: `its thread stopped: ${messageOf(error)}` });
}
