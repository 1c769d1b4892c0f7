/** What a run was given and what came of it. It is a stored value, so equal runs share one. */
import { dirname, relative } from "node:path";
import { methodOf, type Method } from "../plan/key.ts";
import { formatCoordinates } from "../plan/task.ts";
import type { Output } from "../run/outputs.ts";
import type { Build } from "../run/rebuilder.ts";
import { sha256, type Hash } from "../values/encoding.ts";
import type { Json } from "../values/json.ts";
import { Shared } from "../values/shared.ts";
import type { Table } from "../values/table.ts";
import { byText } from "../wording.ts";
import { labelsAt, placeAt, volumeOf, type Axis } from "../workflow/axis.ts";
import type { FileSlot } from "../workflow/settings.ts";
import type { Step, Variant } from "../workflow/step.ts";

export interface Manifest {
  readonly seed: number;
  readonly params: Readonly<Record<string, Json>>;
  /** By URL, or by path from the workflow's folder. */
  readonly files: Readonly<Record<string, Hash>>;
  readonly steps: readonly StepRecord[];
  readonly outputs: readonly OutputRecord[];
}

export interface StepRecord {
  readonly name: string;
  readonly axes: readonly Axis[];
  readonly variants: readonly VariantRecord[];
  /** The key of each task, end to end. One that was never reached has zeros. */
  readonly keys: Shared<Uint8Array>;
  /** The indices of the tasks that failed. */
  readonly failed: readonly number[];
}

export interface VariantRecord {
  /** Its place on the matrix, in words. */
  readonly at: string;
  readonly method: Method;
  /** By option: the name of each file, and each reference as it is written. */
  readonly files: Readonly<Record<string, string>>;
  readonly inputs: Readonly<Record<string, string>>;
  readonly seed: number | undefined;
}

export interface OutputRecord {
  readonly name: string;
  readonly axes: readonly string[];
  readonly files: Readonly<Record<string, Hash>>;
  readonly table: Shared<Table> | undefined;
}

type Sources = Pick<Build, "workflow" | "located" | "observations">;

const KEY_BYTES = 32;

export function manifestOf(build: Build, outputs: readonly Output[]): Manifest {
  const { workflow, located, ledger } = build;
  const steps = new Map(
    workflow.steps.map((step) => [
      step,
      { keys: Buffer.alloc(volumeOf(step.axes) * KEY_BYTES), failed: [] as number[] },
    ]),
  );
  for (const task of ledger.tasks) {
    const outcome = ledger.outcomeOf(task);
    const { keys, failed } = steps.get(task.step)!;
    if (outcome) keys.write(outcome.key, task.index * KEY_BYTES, "hex");
    if (outcome?.state === "failed") failed.push(task.index);
  }

  return {
    seed: workflow.seed,
    params: workflow.params,
    files: Object.fromEntries(
      Array.from(located, ([slot, { hash }]) => [addressOf(slot, build), hash]),
    ),
    steps: Array.from(steps, ([step, { keys, failed }]) => ({
      name: step.name,
      axes: step.axes,
      variants: [...variantRecords(step, build).values()],
      keys: new Shared(() => keys),
      failed,
    })),
    outputs: outputs.map(({ name, axes, files, table }) => ({
      name,
      axes,
      files: Object.fromEntries(Array.from(files, ([path, content]) => [path, sha256(content)])),
      table: table && new Shared(() => table),
    })),
  };
}

export function variantRecords(step: Step, sources: Sources): Map<Variant, VariantRecord> {
  const { workflow, located, observations } = sources;
  const axes = step.variantAxes;
  const records = step.variants.map((variant, index) => {
    const labels = Object.entries(labelsAt(axes, placeAt(axes, index)));
    const record: VariantRecord = {
      at: formatCoordinates(Object.fromEntries(labels.toSorted(([a], [b]) => byText(a, b)))),
      method: methodOf(step, variant, workflow.catalogue, located, observations),
      files: Object.fromEntries(
        variant.files.map((slot) => [slot.path.join("."), addressOf(slot, sources)]),
      ),
      inputs: Object.fromEntries(
        variant.inputs.map(({ path, reference }) => [path.join("."), reference.text]),
      ),
      seed: variant.common.seed,
    };
    return [variant, record] as const;
  });
  return new Map(records);
}

export function keyAt({ keys }: StepRecord, index: number): Hash | undefined {
  const bytes = keys.value.subarray(index * KEY_BYTES, (index + 1) * KEY_BYTES);
  return bytes.some(Boolean) ? Buffer.from(bytes).toString("hex") : undefined;
}

function addressOf({ address }: FileSlot, { workflow }: Sources): string {
  return "url" in address ? address.url : relative(dirname(workflow.file), address.path);
}
