/** Text becomes part of the page only through the `html` tag, which escapes all that is not markup. */

export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | boolean | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => ENTITIES[sign]!);
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === "boolean" || content === undefined) return "";
  return typeof content === "object" ? content.map(render).join("") : escaped(String(content));
}

/** The template's own indentation is dropped: in a long table it would outweigh the cells. */
export function html(literals: TemplateStringsArray, ...contents: Content[]): Markup {
  const pieces = literals.map(
    (literal, i) => literal.replace(/\n\s+/g, "\n") + render(contents[i]),
  );
  return new Markup(pieces.join(""));
}

/** As in "a, b and c". */
export function inWords(items: readonly Content[]): Content {
  return items.map((item, i) => [i === 0 ? "" : i < items.length - 1 ? ", " : " and ", item]);
}
