import { table, type Row, type Table } from "@winnow/core/values/table";
import { leaksIn, type Sheet } from "../sheet.ts";
import type { Colours } from "./colours.ts";

/** Vega-Lite, or a part of it. Its fields have fixed names: what users write is only ever a value. */
export type Spec = Readonly<Record<string, unknown>>;

export interface Figure {
  /** Its files' name, without an ending. */
  readonly name: string;
  readonly title: string;
  readonly caption: string;
  readonly leaks: readonly string[];
  /** What is drawn, to be saved beside the drawing. */
  readonly data: Table;
  readonly spec: Spec;
}

/** Gives the figures that suit a table, if any. It may consult the workflow's other tables. */
export type Recogniser = (sheet: Sheet, sheets: readonly Sheet[], colours: Colours) => Figure[];

interface Sketch {
  /** Tells it from the table's other figures. */
  readonly kind: string;
  readonly title: string;
  readonly caption: readonly (string | false)[];
  /** With the table's mark of a leak, where it has one. */
  readonly rows: readonly Row[];
  readonly spec: Spec;
}

export function figureOf(sheet: Sheet, { kind, title, caption, rows, spec }: Sketch): Figure {
  return {
    name: `${sheet.name}.${kind.replace(/[^\p{L}\p{N}_.-]/gu, "_").slice(0, 60)}`,
    title,
    caption: [...caption.filter(Boolean), `From the table “${sheet.name}”.`].join(" "),
    leaks: leaksIn(sheet, rows),
    data: table(rows),
    spec,
  };
}

/** Where several figures show the same thing, by whatever keys, each names its table. */
export function toldApart(figures: readonly Figure[]): Figure[] {
  const subjectOf = ({ title }: Figure) => title.split(", by ")[0];
  return figures.map((figure) => {
    const { name, title } = figure;
    const isAlone = figures.every(
      (other) => other === figure || subjectOf(other) !== subjectOf(figure),
    );
    return isAlone ? figure : { ...figure, title: `${title} (${name.split(".")[0]})` };
  });
}
