/** Tasks become ready a few at a time. Sent as they came, each few would make a job of its own. */
import { upstreamOf, type Task } from "../../plan/task.ts";
import { groupBy } from "../../values/table.ts";
import type { Step } from "../../workflow/step.ts";
import type { Profile } from "./profile.ts";
import type { Timings } from "./timings.ts";

interface Waiting {
  readonly task: Task;
  /** By `performance.now()`. */
  readonly since: number;
}

export class Gathering {
  /** How many tasks of each step are being attempted, here or on the cluster. */
  readonly #underWay = new Map<Step, number>();
  readonly #ancestors = new Map<Step, ReadonlySet<Step>>();

  constructor(
    private readonly profile: Profile,
    private readonly timings: Timings,
  ) {}

  async during<T>({ step }: Task, attempt: () => Promise<T>): Promise<T> {
    this.#underWay.set(step, (this.#underWay.get(step) ?? 0) + 1);
    try {
      return await attempt();
    } finally {
      this.#underWay.set(step, this.#underWay.get(step)! - 1);
    }
  }

  /** A step's tasks go once they fill a job, no more are coming, or they have waited a job's time. */
  ripe<T extends Waiting>(orders: readonly T[]): T[] {
    const { pack, cpus } = this.profile;
    const groups = groupBy(orders, ({ task }) => task.step.name).filter((group) => {
      const [{ task, since }] = group;
      const coreSeconds = group.reduce((sum, order) => sum + this.#coreSecondsOf(order.task), 0);
      const isMoreComing = [...this.#ancestorsOf(task)].some((step) => this.#underWay.get(step));
      return coreSeconds >= pack * cpus || !isMoreComing || performance.now() - since > pack * 1000;
    });
    return groups.flat();
  }

  #coreSecondsOf(task: Task): number {
    const seconds = Math.min(this.timings.estimate(task) ?? 0, this.profile.pack);
    return seconds * (task.variant.common.resources?.cpus ?? 1);
  }

  /** One task stands for its step. */
  #ancestorsOf(task: Task): ReadonlySet<Step> {
    const known = this.#ancestors.get(task.step);
    if (known) return known;
    const reached = new Map([[task.step, task]]);
    for (const each of reached.values()) {
      for (const parent of upstreamOf(each))
        if (!reached.has(parent.step)) reached.set(parent.step, parent);
    }
    reached.delete(task.step);
    const ancestors = new Set(reached.keys());
    this.#ancestors.set(task.step, ancestors);
    return ancestors;
  }
}
