/** What the workflow says of how a table came about, which its columns alone do not. */
import type { JsonObject } from "@winnow/core/values/json";
import { tableType } from "@winnow/core/values/table";
import type { Source, StepOutput } from "@winnow/core/workflow/source";
import type { Step } from "@winnow/core/workflow/step";
import { nounFor } from "./wording.ts";

export interface Origin {
  /** The steps' outputs that it stacks, each as `step.output`. */
  readonly parts: readonly string[];
  /** The same for the tables that those steps read. */
  readonly inputs: readonly string[];
  /** The kinds of step that made it, and the tables behind it. */
  readonly uses: readonly string[];
  /** The options of the step that made it, or of the first such step. */
  readonly settings: JsonObject;
  /** What `n` counts, if it is a summary of summaries, such as one over cohorts. */
  readonly unit: string | null;
  readonly axes: readonly string[];
  /** The axes of a matrix or of `cases`, if they have several labels. */
  readonly listed: readonly string[];
  /** The axes of `cases`, whose labels are the arms of a comparison. */
  readonly arms: readonly string[];
  /** Repeats and folds. */
  readonly counted: readonly string[];
  /** The false-positive rates at which the partial AUCs behind it end, in rising order. */
  readonly rates: readonly number[];
}

export function originOf(source: Source): Origin {
  const makers = producersOf(source);
  const steps = new Set(makers.map(({ step }) => step));
  for (const step of steps) for (const input of tablesReadBy(step)) steps.add(input.step);

  const axesOf = (kind: string, least: number) =>
    source.axes.filter((axis) => axis.kind === kind && axis.size >= least).map(({ name }) => name);
  const rates = [...steps]
    .filter(({ definition }) => definition.name === "evaluate")
    .flatMap(({ variants }) => variants.flatMap(({ settings }) => ratesIn(settings)));
  const { step: maker } = makers[0]!;
  const isSummary = ({ definition }: Step) => definition.name === "summarize";
  const isSecondHand = isSummary(maker) && [...stepsBehind(sourcesReadBy(maker))].some(isSummary);
  return {
    parts: distinct(makers.map(nameOf)),
    inputs: distinct(makers.flatMap(({ step }) => tablesReadBy(step)).map(nameOf)),
    uses: distinct(Array.from(steps, ({ definition }) => definition.name)),
    settings: maker.variants[0]!.settings,
    unit: isSecondHand ? (maker.over.length === 1 ? nounFor(maker.over[0]!) : "mean") : null,
    axes: source.axes.map(({ name }) => name),
    listed: axesOf("listed", 2),
    arms: distinct([source, ...[...steps].flatMap(sourcesReadBy)].flatMap(casesIn)),
    counted: axesOf("counted", 1),
    rates: distinct(rates).toSorted((a, b) => a - b),
  };
}

/** Tells whether all of a source's values rest on shuffled labels. Steps come after their inputs. */
export function shuffledAmong(steps: readonly Step[]): (source: Source) => boolean {
  const shuffled = new Set<Step>();
  const isShuffled = (source: Source) =>
    producersOf(source).every(({ step }) => shuffled.has(step));
  for (const step of steps) {
    if (step.definition.name === "shuffle" || sourcesReadBy(step).some(isShuffled))
      shuffled.add(step);
  }
  return isShuffled;
}

export function producersOf(source: Source): StepOutput[] {
  return source.kind === "step" ? [source] : source.branches.flatMap(producersOf);
}

export function sourcesReadBy({ variants }: Step): Source[] {
  return distinct(
    variants.flatMap(({ inputs }) => inputs.map(({ reference }) => reference.source)),
  );
}

/** The steps behind some sources, at any distance. */
export function stepsBehind(sources: readonly Source[]): Set<Step> {
  const steps = new Set(sources.flatMap(producersOf).map(({ step }) => step));
  for (const step of steps) {
    for (const input of sourcesReadBy(step).flatMap(producersOf)) steps.add(input.step);
  }
  return steps;
}

function tablesReadBy(step: Step): StepOutput[] {
  return sourcesReadBy(step)
    .filter(({ type }) => type === tableType.name)
    .flatMap(producersOf);
}

function casesIn(source: Source): string[] {
  return source.kind === "step" ? [] : [source.axis.name, ...source.branches.flatMap(casesIn)];
}

function ratesIn({ metrics }: JsonObject): number[] {
  return (metrics as readonly JsonObject[]).flatMap(({ use, limit }) =>
    ["pauc", "pauc_mcclish"].includes(use as string) ? [limit as number] : [],
  );
}

const nameOf = ({ step, output }: StepOutput) => `${step.name}.${output}`;

const distinct = <T>(items: readonly T[]) => [...new Set(items)];
