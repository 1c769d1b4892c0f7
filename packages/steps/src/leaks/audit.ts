/** Refuses a score on any sample that influenced the model, or on another of its group. */
import type { Audit } from "@winnow/core/definition/library";
import type { Hash } from "@winnow/core/values/encoding";
import type { Load } from "@winnow/core/values/loader";
import { count, listed, quote } from "@winnow/core/wording";
import type { Step } from "@winnow/core/workflow/step";
import type { Contact, SampleSet } from "./evidence.ts";
import { Flow, inputsUnderTest } from "./flow.ts";

interface Influence {
  readonly step: Step;
  readonly seen: Hash;
}

export function auditLeaks(load: Load): Audit {
  const flow = new Flow<Influence>();
  const verdicts = new Map<string, string | undefined>();

  function overlapOf(seen: Hash, scored: Hash): string | undefined {
    const pair = seen + scored;
    if (!verdicts.has(pair)) {
      verdicts.set(pair, overlap(load(seen) as SampleSet, load(scored) as SampleSet));
    }
    return verdicts.get(pair);
  }

  return (task, evidence) => {
    const setsOf = (contact: Contact) =>
      evidence.filter(({ kind }) => kind === contact).map(({ hash }) => hash);

    for (const scored of setsOf("scored")) {
      for (const { step, seen } of flow.into(task, inputsUnderTest(task))) {
        const found = overlapOf(seen, scored);
        if (found === undefined) continue;
        return (
          `leak: step ${quote(step.name)} influenced the model, and it saw ${found}; ` +
          `score only samples that it never saw, or give that step leak: "the reason"`
        );
      }
    }
    flow.pass(
      task,
      setsOf("seen").map((seen) => ({ step: task.step, seen })),
    );
    return undefined;
  };
}

/** Describes the scored samples that were seen, if any were. */
function overlap(seen: SampleSet, scored: SampleSet): string | undefined {
  const known = seen.samples.value;
  const ids = new Set<string>();
  const groups = new Set<string>();
  const sourcesByValues = new Map<string, Set<string>>();
  for (const row of seen.rows) {
    const source = known.sources[row]!;
    ids.add(source + known.ids[row]);
    if (known.groups) groups.add(source + known.groups[row]);
    const fingerprint = known.fingerprints[row]!;
    sourcesByValues.set(
      fingerprint,
      (sourcesByValues.get(fingerprint) ?? new Set<string>()).add(source),
    );
  }

  const own = scored.samples.value;
  const tests: Record<string, (row: number, source: string) => boolean> = {
    "": (row, source) => ids.has(source + own.ids[row]),
    "the groups of ": (row, source) => own.groups !== null && groups.has(source + own.groups[row]),
    "samples with the very values of ": (row, source) =>
      [...(sourcesByValues.get(own.fingerprints[row]!) ?? [])].some((other) => other !== source),
  };
  for (const [relation, test] of Object.entries(tests)) {
    const met = [...scored.rows].filter((row) => test(row, own.sources[row]!));
    if (met.length === 0) continue;
    const names = met.map((row) => own.ids[row]!);
    return `${relation}${count(met.length, "test sample")} (${listed(names, 3)})`;
  }
  return undefined;
}
