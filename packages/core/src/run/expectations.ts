import type { Context } from "../definition/definition.ts";
import type { Verdict } from "../definition/library.ts";
import { hydrate } from "../execution/hydrate.ts";
import { bind } from "../execution/job.ts";
import { Refusal } from "../refusal.ts";
import type { Load } from "../values/loader.ts";
import type { Position } from "../workflow/problem.ts";
import type { Expectation } from "../workflow/workflow.ts";
import type { Build } from "./rebuilder.ts";

export interface Judgement {
  readonly at: Position;
  /** The references that the expectation reads, as written. */
  readonly subject: string;
  readonly verdicts: readonly Verdict[];
  readonly leaks: readonly string[];
}

/** Judges an expectation, if all the tasks behind it have finished. */
export async function judge(
  expectation: Expectation,
  { workflow, located, ledger }: Build,
  load: Load,
): Promise<Judgement | undefined> {
  const inputs = expectation.inputs.map((slot) => {
    const { source } = slot.reference;
    return {
      slot,
      axes: source.axes.map(({ name }) => name),
      links: workflow.tasks.linksOf(source),
    };
  });
  const tasks = inputs.flatMap(({ links }) => links.map(({ task }) => task));
  if (!tasks.every((task) => ledger.resultOf(task))) return undefined;

  const context: Context = {
    seed: String(workflow.seed),
    workflowSeed: String(workflow.seed),
    position: [],
    catalogue: workflow.catalogue,
    scratch() {
      throw new Refusal("an expectation has no scratch folder");
    },
    note: () => {},
    record: () => {},
  };
  const subject = expectation.inputs.map(({ reference }) => reference.text).join(", ");
  const leaks = [...new Set(tasks.flatMap((task) => task.leaks))];

  let verdicts: Verdict[];
  try {
    const options = hydrate(bind(expectation, inputs, located, ledger.contentOf), load, context);
    verdicts = await workflow.installation.library.expectation.judge(options as never);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    verdicts = [{ subject, outcome: "failed", detail: error.message }];
  }
  return { at: expectation.at, subject, verdicts, leaks };
}
