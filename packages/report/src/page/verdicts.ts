import { cellsOf, formatTally, VERDICT_HEADINGS } from "@winnow/core/run/verdicts";
import { withOutcome, worthListing } from "@winnow/core/run/verdicts";
import type { Row } from "@winnow/core/values/table";
import type { Outline } from "../material.ts";
import { html, type Markup } from "./html.ts";
import { leakBadge, leakNote } from "./leaks.ts";
import { grid } from "./tables.ts";

const CLASSES = new Map([
  ["FAILED", "failed"],
  ["not reproduced", "deviates"],
]);

export function verdictTables(judgements: Outline["judgements"]): Markup {
  const blocks = judgements.map(({ subject, verdicts, leaks }) => {
    const rows = worthListing(verdicts).map((verdict): Row => ({
      ...Object.fromEntries(cellsOf(verdict).map((cell, index) => [VERDICT_HEADINGS[index], cell])),
      note: verdict.outcome === "passed" ? "" : verdict.detail,
    }));
    const columns = [...VERDICT_HEADINGS, "note"].filter((column) =>
      rows.some((row) => row[column]),
    );
    const hasFailed = withOutcome(verdicts, "failed").length > 0;
    const omitted = verdicts.length - rows.length;

    return html`<details ${(hasFailed || judgements.length === 1) && "open"}>
      <summary>
        <b>${subject}</b>
        <span class="aside ${hasFailed && "failed"}">${formatTally(verdicts)}</span>
        ${leaks.length > 0 && leakBadge}
      </summary>
      ${leakNote(leaks)}
      ${rows.length > 0 && grid({ columns, rows }, (row) => CLASSES.get(String(row.verdict)) ?? false)}
      ${omitted > 0 && html`<p class="aside">Another ${omitted} are in the JUnit file.</p>`}
    </details>`;
  });
  return html`${blocks}`;
}
