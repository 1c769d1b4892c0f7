import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import Papa from "papaparse";
import type { InputFile } from "../definition/input-file.ts";
import { Refusal } from "../refusal.ts";
import { count } from "../wording.ts";
import { unguard } from "./tsv.ts";

export interface Line {
  readonly number: number;
  readonly cells: readonly string[];
}

export function readText(file: InputFile): string {
  const stored = file.read();
  const bytes = stored[0] === 0x1f && stored[1] === 0x8b ? gunzipSync(stored) : stored;
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}

/** Reads TSV or CSV as trimmed text cells. Blank lines are skipped, and the rest are as wide as the first. */
export function readDelimited(file: InputFile): [Line, ...Line[]] {
  const text = readText(file).replace(/\r\n?/g, "\n");
  const { delimiter } = Papa.parse(text, {
    preview: 20,
    skipEmptyLines: "greedy",
    // Lineages are full of semicolons, so a tab outranks them.
    delimitersToGuess: text.slice(0, 4096).includes("\t") ? ["\t"] : [",", ";"],
  }).meta;

  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  const [error] = errors;
  if (error) throw new Refusal(`${file.name}:${(error.row ?? 0) + 1} ${error.message}`);

  const [first, ...rest] = data
    .map((cells, index) => ({ number: index + 1, cells: cells.map((c) => unguard(c.trim())) }))
    .filter(({ cells }) => cells.some((cell) => cell !== ""));
  if (!first) throw new Refusal(`${file.name} is empty`);

  const ragged = rest.find(({ cells }) => cells.length !== first.cells.length);
  if (ragged) {
    throw new Refusal(
      `${file.name}:${ragged.number} has ${count(ragged.cells.length, "cell")}, ` +
        `but line ${first.number} has ${first.cells.length}`,
    );
  }
  return [first, ...rest];
}
