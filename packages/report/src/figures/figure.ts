import { table, type Row, type Table } from "@winnow/core/values/table";
import { leaksIn, type Sheet } from "../sheet.ts";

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
export type Recogniser = (sheet: Sheet, sheets: readonly Sheet[]) => Figure[];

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

/** Where several tables give a figure of one kind, each title names its table. */
export function toldApart(figures: readonly Figure[]): Figure[] {
  const kinds = figures.map(({ name }) => name.slice(name.indexOf(".")));
  return figures.map((figure, index) => {
    const kind = kinds[index]!;
    if (kinds.indexOf(kind) === kinds.lastIndexOf(kind)) return figure;
    return { ...figure, title: `${figure.title} (${figure.name.slice(0, -kind.length)})` };
  });
}
