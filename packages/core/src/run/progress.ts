import type { Counts, Ledger, StepCounts } from "./ledger.ts";

export interface StepProgress extends Readonly<StepCounts> {
  readonly name: string;
  readonly use: string;
}

export interface Progress {
  readonly tasks: Readonly<Counts>;
  readonly steps: readonly StepProgress[];
  /** Unknown until a task has been executed. */
  readonly secondsLeft: number | undefined;
}

export function endedIn({ executed, cached, failed }: Readonly<Counts>): number {
  return executed + cached + failed;
}

export function progressOf(ledger: Ledger, capacity: number): Progress {
  const steps = Array.from(ledger.steps, ([{ name, definition }, counts]) => ({
    name,
    use: definition.name,
    ...counts,
  }));
  const timed = steps.filter(({ executed, cached }) => executed + cached > 0);
  const meanOf = ({ seconds, executed, cached }: StepCounts) => seconds / (executed + cached);

  // A step that has finished no task yet is taken to be like the median step.
  const typical = timed.map(meanOf).toSorted((a, b) => a - b)[timed.length >> 1] ?? 0;
  const work = steps.reduce(
    (sum, step) =>
      sum + (step.total - endedIn(step)) * (timed.includes(step) ? meanOf(step) : typical),
    0,
  );
  const secondsLeft = ledger.counts.executed > 0 ? work / capacity : undefined;
  return { tasks: { ...ledger.counts }, steps, secondsLeft };
}
