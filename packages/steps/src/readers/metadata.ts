import type { InputFile } from "@winnow/core/definition/input-file";
import { Refusal } from "@winnow/core/refusal";
import { readDelimited } from "@winnow/core/values/delimited";
import { quote, suggest } from "@winnow/core/wording";
import { requireDistinct } from "./ids.ts";

/** One row per sample, all as text. */
export interface Metadata {
  readonly name: string;
  readonly samples: readonly string[];
  readonly columns: ReadonlyMap<string, readonly string[]>;
}

/** The first column holds the ids. */
export function readMetadata(file: InputFile): Metadata {
  const [header, ...lines] = readDelimited(file);
  const names = header.cells.slice(1);
  const samples = lines.map(({ cells }) => cells[0]!);
  requireDistinct(file, names, (index) => `line ${header.number}, column ${index + 2}`);
  requireDistinct(file, samples, (index) => `line ${lines[index]!.number}`);

  const columns = names.map((name, j) => [name, lines.map(({ cells }) => cells[j + 1]!)] as const);
  return { name: file.name, samples, columns: new Map(columns) };
}

export function columnOf({ name, columns }: Metadata, column: string): readonly string[] {
  const values = columns.get(column);
  if (values) return values;
  throw new Refusal(`${name} has no column ${quote(column)}${suggest(column, columns.keys())}`);
}
