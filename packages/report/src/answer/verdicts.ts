import { withOutcome } from "@winnow/core/run/verdicts";
import { count } from "@winnow/core/wording";
import type { Outline } from "../material.ts";
import { html, inWords, type Content } from "../page/html.ts";
import { sentence, strong } from "./finding.ts";

/** Only a comparison with a published number has a tolerance. */
export function verdictsIn(judgements: Outline["judgements"]): Content[] {
  const kinds = [
    { isPublished: true, noun: "published number", passed: "reproduced within tolerance" },
    { isPublished: false, noun: "stated expectation", passed: "met" },
  ];
  return kinds.map(({ isPublished, noun, passed }) => {
    const own = judgements
      .map(({ verdicts, leaks }) => ({
        leaks,
        verdicts: verdicts.filter(({ tolerance }) => (tolerance !== undefined) === isPublished),
      }))
      .filter(({ verdicts }) => verdicts.length > 0);
    const verdicts = own.flatMap((judgement) => judgement.verdicts);
    if (verdicts.length === 0) return false;

    const [met, known, failed] = (["passed", "not reproduced", "failed"] as const).map(
      (outcome) => withOutcome(verdicts, outcome).length,
    ) as [number, number, number];
    const be = (amount: number) => `${amount} ${amount === 1 ? "is" : "are"}`;
    const parts = [
      strong(`${be(met)} ${passed}`),
      known > 0 && html`${strong(`${be(known)} not`)}, for reasons that the workflow records`,
      failed > 0 && strong(`${failed} failed`),
    ].filter(Boolean);
    const text =
      met === verdicts.length
        ? html`${met === 1 ? `The one ${noun} is` : `All ${count(met, noun)} are`}
          ${strong(passed)}.`
        : html`Of ${count(verdicts.length, noun)}, ${inWords(parts)}.`;
    return sentence(
      text,
      own.some(({ leaks }) => leaks.length > 0),
    );
  });
}
