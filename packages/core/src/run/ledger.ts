import type { Result } from "../cache/results.ts";
import type { TaskError } from "../errors.ts";
import type { Link, Task } from "../plan/task.ts";
import type { Hash } from "../values/encoding.ts";
import type { Step } from "../workflow/step.ts";

export type Outcome =
  | {
      readonly state: "executed" | "cached";
      readonly key: Hash;
      readonly result: Result;
      /** What went wrong on the way, in this run. */
      readonly setbacks?: readonly string[] | undefined;
    }
  | { readonly state: "failed"; readonly key: Hash; readonly error: TaskError };

/** Tasks that wait on a failed one are in `total` only. */
export interface Counts {
  total: number;
  executed: number;
  cached: number;
  failed: number;
}

export interface StepCounts extends Counts {
  /** What its finished tasks took, in this run or the one that cached them. */
  seconds: number;
}

/** What has become of each task of a run. */
export class Ledger {
  readonly #outcomes: (Outcome | undefined)[] = [];
  readonly #executedEarlier = new Set<Task>();
  /** When each task that is being executed began, by `performance.now()`. */
  readonly running = new Map<Task, number>();
  readonly counts: Counts = { total: 0, executed: 0, cached: 0, failed: 0 };
  readonly steps = new Map<Step, StepCounts>();

  constructor(readonly tasks: readonly Task[]) {
    this.#outcomes.length = (tasks.at(-1)?.id ?? -1) + 1;
    this.counts.total = tasks.length;
    for (const { step } of tasks) {
      const counts = this.steps.get(step) ?? { ...this.counts, total: 0, seconds: 0 };
      counts.total++;
      this.steps.set(step, counts);
    }
  }

  outcomeOf(task: Task): Outcome | undefined {
    return this.#outcomes[task.id];
  }

  resultOf(task: Task): Result | undefined {
    const outcome = this.outcomeOf(task);
    return outcome?.state === "failed" ? undefined : outcome?.result;
  }

  readonly contentOf = ({ task, output }: Link): Hash => this.resultOf(task)!.outputs[output]!;

  enter(task: Task, outcome: Outcome): void {
    const isRepeat = outcome.state === "cached" && this.#executedEarlier.has(task);
    this.#outcomes[task.id] = isRepeat ? { ...outcome, state: "executed" } : outcome;
    this.running.delete(task);
    this.#tally(task, 1);
  }

  wasExecutedEarlier(task: Task): boolean {
    return this.#executedEarlier.has(task);
  }

  hasMetDamage(): boolean {
    return this.#outcomes.some((o) => o?.state === "failed" && o.error.reason === "damaged");
  }

  /** Clears the outcomes for another pass. What was executed will still count as executed. */
  reopen(): void {
    for (const task of this.tasks) {
      if (this.outcomeOf(task)?.state === "executed") this.#executedEarlier.add(task);
      this.#tally(task, -1);
      this.#outcomes[task.id] = undefined;
    }
  }

  #tally(task: Task, change: number): void {
    const outcome = this.outcomeOf(task);
    if (!outcome) return;
    const step = this.steps.get(task.step)!;
    this.counts[outcome.state] += change;
    step[outcome.state] += change;
    if (outcome.state !== "failed") step.seconds += change * outcome.result.seconds;
  }
}
