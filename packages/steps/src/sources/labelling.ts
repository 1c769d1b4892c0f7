/** Joins a table's samples to their metadata by id, and settles the two classes. */
import { Refusal } from "@winnow/core/refusal";
import { byText, count, listed, quote, suggest } from "@winnow/core/wording";
import { where } from "@winnow/numerics/matrix";
import type { Labelling } from "../dataset/cohort.ts";
import { at, type Classes } from "../dataset/dataset.ts";
import { columnOf, type Metadata } from "../readers/metadata.ts";

export interface LabelOptions {
  readonly label: string;
  readonly positive: string;
  readonly negative: string | undefined;
  readonly group: string | undefined;
}

const isMissing = (cell: string) => /^(|NA|N\/A|NaN)$/i.test(cell);

/** Samples come out sorted by id, so that the order of neither file matters. */
export function labelSamples(
  samples: readonly string[],
  metadata: Metadata,
  options: LabelOptions,
  note: (message: string) => void,
): Labelling {
  const labels = columnOf(metadata, options.label);
  const rowOf = new Map(samples.map((id, row) => [id, row]));
  const classes = classesOf(labels, options);

  const wanted = where(labels, (label) => classes.includes(label));
  const absent = at(metadata.samples, wanted).filter((id) => !rowOf.has(id));
  if (absent.length > 0) {
    throw new Refusal(
      `the table lacks ${count(absent.length, "labelled sample")}: ${listed(absent)}`,
    );
  }
  if (wanted.length < samples.length) {
    const left = count(samples.length - wanted.length, "sample");
    note(
      `left out ${left} of ${samples.length}, labelled neither ${classes.map(quote).join(" nor ")}`,
    );
  }

  const lines = wanted.toSorted((a, b) => byText(metadata.samples[a]!, metadata.samples[b]!));
  const ids = at(metadata.samples, lines);
  const groups = options.group === undefined ? null : at(columnOf(metadata, options.group), lines);
  const ungrouped = ids.filter((_, index) => groups && isMissing(groups[index]!));
  if (ungrouped.length > 0) {
    throw new Refusal(
      `the column ${quote(options.group!)} gives no group for ${listed(ungrouped)}`,
    );
  }

  return {
    rows: ids.map((id) => rowOf.get(id)!),
    classes,
    labels: Uint8Array.from(lines, (line) => classes.indexOf(labels[line]!)),
    groups,
    metadata: Object.fromEntries(
      Array.from(metadata.columns, ([name, all]) => [name, at(all, lines)]),
    ),
  };
}

function classesOf(
  labels: readonly string[],
  { label, positive, negative }: LabelOptions,
): Classes {
  const present = [...new Set(labels.filter((cell) => !isMissing(cell)))].toSorted(byText);
  for (const name of [positive, negative]) {
    if (name === undefined || present.includes(name)) continue;
    throw new Refusal(
      `no sample has ${quote(name)} under ${quote(label)}${suggest(name, present)}`,
    );
  }
  const others = present.filter((name) => name !== positive && name === (negative ?? name));
  if (others.length === 1) return [others[0]!, positive];
  throw new Refusal(
    `${quote(label)} must give two classes, and it has ${listed(present, 10)}; ` +
      `name two different ones as "positive" and "negative"`,
  );
}
