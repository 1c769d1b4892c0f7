/**
 * A permutation test is valid only if the permuted side repeats the observed one, step for step,
 * with the labels shuffled before anything learns from them. A workflow writes the two sides
 * separately, so an edit to one can miss the other.
 */
import { upstreamOf, type Task } from "@winnow/core/plan/task";
import { hashOf } from "@winnow/core/values/encoding";
import { quote } from "@winnow/core/wording";
import type { Problem } from "@winnow/core/workflow/problem";
import type { Step } from "@winnow/core/workflow/step";
import { viewOf } from "../leaks/flow.ts";

const isShuffle = ({ step }: Task) => step.definition.name === "shuffle";

export function checkNulls(tasks: readonly Task[]): Problem[] {
  const faults = new Map<Step, string>();
  for (const task of tasks) {
    if (!task.step.definition.traits?.includes("tests a null") || faults.has(task.step)) continue;
    const fault = faultOf(task);
    if (fault) faults.set(task.step, fault);
  }
  return Array.from(faults, ([{ name, at }, fault]) => ({
    at,
    message: `step ${quote(name)}: ${fault}`,
  }));
}

function faultOf({ inputs, variant }: Task): string | undefined {
  const [observed, permuted] = ["observed", "permuted"].map((name) =>
    inputs.find(({ slot }) => slot.path[0] === name)!,
  );
  const axis = variant.settings.axis as string;
  const [real, shuffled] = [observed!.links[0]!.task, permuted!.links[0]!.task];
  const shuffles = [...ancestryOf(shuffled)].filter(isShuffle);
  if (!shuffles.some(({ step }) => step.axes.some(({ name }) => name === axis))) {
    return `"permuted" must come from a shuffle with repeat: {${axis}: N}`;
  }
  if (!permuted!.axes.includes(axis)) return `add ${quote(axis)} to "over"`;
  const listedAxis = [real, shuffled]
    .flatMap(({ step }) => step.axes)
    .find(
      ({ name, kind }) =>
        kind !== "counted" && [observed, permuted].some((side) => side!.axes.includes(name)),
    );
  if (listedAxis)
    return `it averages over splits alone; take ${quote(listedAxis.name)} out of "over"`;

  const informed = [...ancestryOf(shuffled)].find(
    (task) =>
      learns(task) &&
      !task.variant.common.leak &&
      ![...ancestryOf(task)].some(({ step }) => step.axes.some(({ name }) => name === axis)),
  );
  if (informed && shuffles.some((shuffle) => ancestryOf(shuffle).has(informed))) {
    return `${quote(informed.step.name)} learns from the real labels; shuffle them before it`;
  }
  return differenceOf(real, shuffled);
}

const learns = ({ inputs }: Task) => inputs.some((input) => viewOf(input) === "training");

function ancestryOf(task: Task): Set<Task> {
  const ancestry = new Set([task]);
  for (const member of ancestry) for (const parent of upstreamOf(member)) ancestry.add(parent);
  return ancestry;
}

/** The first place at which two pipelines part, with their shuffles left out. */
function differenceOf(real: Task, shuffled: Task): string | undefined {
  if (real === shuffled) return undefined;
  if (isShuffle(shuffled) && !isShuffle(real)) return differenceOf(real, upstreamOf(shuffled)[0]!);
  if (isShuffle(shuffled) && upstreamOf(shuffled)[0] === real) return undefined;

  if (workOf(real) !== workOf(shuffled)) {
    return (
      `${quote(shuffled.step.name)} must repeat ${quote(real.step.name)}, with the same options, ` +
      "or the null is that of another pipeline"
    );
  }
  return real.inputs
    .map(({ links }, index) => differenceOf(links[0]!.task, shuffled.inputs[index]!.links[0]!.task))
    .find(Boolean);
}

/** What a task does, apart from what only names an axis or adds a column. */
function workOf({ step, variant, inputs }: Task): string {
  const { metrics: _, folds, ...settings } = variant.settings;
  const parts = typeof folds === "object" && folds ? Object.values(folds)[0] : folds;
  const gathered = inputs.map(({ links }) => links.length);
  return hashOf([step.definition.name, settings, parts ?? null, gathered]);
}
