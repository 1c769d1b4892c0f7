import type { Verdict } from "@winnow/core/definition/library";
import { withOutcome } from "@winnow/core/run/verdicts";
import { count } from "@winnow/core/wording";
import type { Outline } from "../material.ts";
import { html, inWords, type Content } from "../page/html.ts";
import { sentence, strong } from "./finding.ts";

type Judgements = Outline["judgements"];

/** Only a comparison with a published number has a tolerance. */
const isPublished = ({ tolerance }: Verdict) => tolerance !== undefined;

export function replicationIn(judgements: Judgements): Content {
  return tally(judgements, isPublished, "published number", "reproduced within tolerance");
}

export function expectationsIn(judgements: Judgements): Content {
  return tally(judgements, (verdict) => !isPublished(verdict), "stated expectation", "met");
}

function tally(
  judgements: Judgements,
  isOwn: (verdict: Verdict) => boolean,
  noun: string,
  passed: string,
): Content {
  const own = judgements.filter(({ verdicts }) => verdicts.some(isOwn));
  const verdicts = own.flatMap((judgement) => judgement.verdicts.filter(isOwn));
  if (verdicts.length === 0) return false;

  const met = withOutcome(verdicts, "passed").length;
  const known = withOutcome(verdicts, "not reproduced").length;
  const failed = withOutcome(verdicts, "failed").length;
  const isLeaked = own.some(({ leaks }) => leaks.length > 0);
  if (met === verdicts.length) {
    const subject = met === 1 ? `The one ${noun} is` : `All ${count(met, noun)} are`;
    return sentence(html`${subject} ${strong(passed)}.`, isLeaked);
  }

  const be = (amount: number) => `${amount} ${amount === 1 ? "is" : "are"}`;
  const parts = [
    `${be(met)} ${passed}`,
    known > 0 && `${be(known)} known not to be`,
    failed > 0 && `${failed} failed`,
  ];
  const listed = inWords(parts.filter(Boolean).map(strong));
  const pointer = html`<a href="#expectations">Expectations</a> gives the reasons.`;
  return sentence(html`Of ${count(verdicts.length, noun)}, ${listed}. ${pointer}`, isLeaked);
}
