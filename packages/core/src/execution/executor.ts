import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { TaskError } from "../errors.ts";
import type { Task } from "../plan/task.ts";
import type { Job, Product, Reply } from "./job.ts";

/** Somewhere that jobs run. It knows nothing of keys or of the order of tasks. */
export class Executor extends Context.Service<
  Executor,
  {
    /** How many jobs it should be handed at once. */
    readonly capacity: number;
    /** One attempt, within the step's `timeout`. Interrupting it stops the work. */
    readonly run: (job: Job, task: Task) => Effect.Effect<Product, TaskError>;
    /** Brief jobs in one go. It answers only the first few if they drag, and none if it is lost. */
    readonly runMany?: (jobs: readonly Job[]) => Effect.Effect<readonly Reply[]>;
  }
>()("winnow/Executor") {}
