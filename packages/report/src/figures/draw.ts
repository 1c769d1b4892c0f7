/** The only module that loads Vega. */
import * as vega from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import { escaped } from "../page/html.ts";
import type { Figure } from "./figure.ts";
import { LEAK, THEME, widthOf, wrapped } from "./theme.ts";

interface TextItem {
  readonly fontSize?: number;
  readonly fontWeight?: string;
}

const { textMetrics } = vega as unknown as {
  textMetrics: { width: (item: TextItem, text: unknown) => number };
};

textMetrics.width = ({ fontSize = 11, fontWeight }, text) =>
  widthOf(String(text as string)) * fontSize * (fontWeight === "bold" ? 1.12 : 1);

const LETTERS_IN_A_LINE = 92;

export async function draw({ name, title, leaks, spec }: Figure): Promise<string> {
  // Vega logs its errors and carries on, which would leave a blank figure.
  const faults: unknown[] = [];
  const logger = vega.logger(vega.Error, undefined, (_method, _level, [fault]) =>
    faults.push(fault),
  );

  const whole = { ...spec, config: THEME, ...(leaks.length > 0 && { title: leakNotice(leaks) }) };
  const compiled = compile(whole as unknown as TopLevelSpec, { logger }).spec;
  const view = new vega.View(vega.parse(compiled), { renderer: "none", logger });
  const svg = await view.toSVG();
  view.finalize();
  if (faults.length > 0) throw faults[0];

  const titled = svg.replace(
    /^<svg([^>]*)>/,
    (_, attributes) => `<svg${attributes} role="img"><title>${escaped(title)}</title>`,
  );
  return tidied(titled, name);
}

/** It is part of the drawing, so that it goes wherever the figure is pasted. */
function leakNotice(leaks: readonly string[]) {
  return {
    text: leaks.flatMap((reason) => wrapped(`Declared leak: ${reason}`, LETTERS_IN_A_LINE)),
    anchor: "start",
    frame: "bounds",
    offset: 12,
    color: LEAK,
    fontSize: 11,
    fontWeight: "normal",
  };
}

/**
 * Vega numbers its ids through the life of the process. Here they count from 1 under the figure's
 * name, so that its bytes are always the same and it can share a page.
 */
function tidied(svg: string, name: string): string {
  const ids: string[] = [];
  const renamed = (id: string) => `${name}-${ids.indexOf(id) + 1 || ids.push(id)}`;
  return svg
    .replace(/<[^>]+>/g, (tag) =>
      tag
        .replace(/(\.\d{3})\d+(?![\de])/g, "$1")
        .replace(/ (class|pointer-events|aria-hidden)="[^"]*"/g, "")
        .replace(/(?<=id="|url\(#)(clip|gradient_)\d+/g, renamed),
    )
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD");
}
