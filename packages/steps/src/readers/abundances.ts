import type { InputFile } from "@winnow/core/definition/input-file";
import { Refusal } from "@winnow/core/refusal";
import { readDelimited, type Line } from "@winnow/core/values/delimited";
import { listed, quote } from "@winnow/core/wording";
import { compress, fromSparseRows, transpose } from "@winnow/numerics/sparse";
import type { Abundances } from "../dataset/cohort.ts";
import { requireDistinct } from "./ids.ts";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Which way round the table lies comes from where the known sample ids are, never from its shape. */
export function readAbundances(file: InputFile, knownSamples: readonly string[]): Abundances {
  const [header, ...lines] = readDelimited(file);
  const across = header.cells.slice(1);
  const down = lines.map(({ cells }) => cells[0]!);
  requireDistinct(file, across, (index) => `line ${header.number}, column ${index + 2}`);
  requireDistinct(file, down, (index) => `line ${lines[index]!.number}`);

  const known = new Set(knownSamples);
  const [matchesAcross, matchesDown] = [across, down].map(
    (ids) => ids.filter((id) => known.has(id)).length,
  ) as [number, number];
  if (matchesAcross === matchesDown) {
    throw new Refusal(
      `cannot tell where the samples are in ${file.name}: the metadata has ${listed(known, 3)}, ` +
        `the columns are ${listed(across, 3)} and the rows are ${listed(down, 3)}`,
    );
  }

  const rows = lines.map((line) => compress(numbersOf(file, line)));
  const asWritten = fromSparseRows(rows, across.length);
  const [samples, ids, matrix] =
    matchesDown > matchesAcross ? [down, across, asWritten] : [across, down, transpose(asWritten)];
  return { samples, features: { ids, lineages: ids.map(() => "") }, matrix };
}

function numbersOf(file: InputFile, { number, cells }: Line): number[] {
  return cells.slice(1).map((cell, index) => {
    if (NUMBER.test(cell) && Number.isFinite(Number(cell))) return Number(cell);
    const fault = cell === "" ? "is empty" : `holds ${quote(cell)}, which is not a number`;
    throw new Refusal(`${file.name}:${number} column ${index + 2} ${fault}`);
  });
}
