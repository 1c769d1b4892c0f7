import { html, type Content } from "./html.ts";

export const leakBadge = html`<span class="badge leak">declared leak</span>`;

export function leakBanner(reasons: readonly string[]): Content {
  if (reasons.length === 0) return false;
  return html`<section class="banner leak" id="leaks">
    <h2>This workflow lets test samples influence its results</h2>
    <p>
      What is marked ${leakBadge} is likely to look better than it would on new samples. The
      workflow gives ${reasons.length > 1 ? "these reasons" : "this reason"}:
    </p>
    <ul>
      ${reasons.map((reason) => html`<li>${reason}</li>`)}
    </ul>
  </section>`;
}

export function leakNote(reasons: readonly string[]): Content {
  return reasons.length > 0 && html`<p class="aside leak">Declared leak: ${reasons.join("; ")}</p>`;
}
