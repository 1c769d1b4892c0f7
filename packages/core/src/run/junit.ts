/** A run's verdicts as JUnit XML: a suite for each expectation, and a case for each cell. */
import type { Verdict } from "../definition/library.ts";
import type { Judgement } from "./expectations.ts";
import type { Run } from "./summary.ts";
import { withOutcome } from "./verdicts.ts";

export const JUNIT_FILE = "expect.junit.xml";

export function formatJunit({ name, judgements }: Pick<Run, "name" | "judgements">): string {
  const all = judgements.flatMap(({ verdicts }) => verdicts);
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<testsuites name="${escaped(name)}" ${totals(all)}>`,
    ...judgements.flatMap((judgement) => suite(name, judgement)),
    "</testsuites>\n",
  ].join("\n");
}

function suite(workflow: string, { subject, verdicts, leaks }: Judgement): string[] {
  const declared = leaks.map((reason) => `declared leak: ${reason}`).join("\n");
  return [
    `  <testsuite name="${escaped(subject)}" ${totals(verdicts)}>`,
    ...verdicts.flatMap((verdict) => [
      `    <testcase classname="${escaped(`${workflow}.${subject}`)}" name="${escaped(verdict.subject)}">`,
      `      ${result(verdict)}`,
      "    </testcase>",
    ]),
    ...(declared ? [`    <system-out>${escaped(declared)}</system-out>`] : []),
    "  </testsuite>",
  ];
}

function result({ outcome, detail }: Verdict): string {
  const text = escaped(detail);
  if (outcome === "failed") return `<failure message="${text}">${text}</failure>`;
  if (outcome === "not reproduced") return `<skipped message="not reproduced: ${text}"/>`;
  return `<system-out>${text}</system-out>`;
}

function totals(verdicts: readonly Verdict[]): string {
  const failures = withOutcome(verdicts, "failed").length;
  const skipped = withOutcome(verdicts, "not reproduced").length;
  return `tests="${verdicts.length}" failures="${failures}" errors="0" skipped="${skipped}"`;
}

/** XML 1.0 has no way to write most control characters, even as references. */
function escaped(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n\r]|[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
