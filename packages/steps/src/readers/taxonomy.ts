import type { InputFile } from "@winnow/core/definition/input-file";
import { Refusal } from "@winnow/core/refusal";
import { readDelimited } from "@winnow/core/values/delimited";
import { listed } from "@winnow/core/wording";
import type { Features } from "../dataset/dataset.ts";

/** Lineages by feature id, from the first two columns of a file. */
export interface Taxonomy {
  readonly name: string;
  readonly lineages: ReadonlyMap<string, string>;
}

export function readTaxonomy(file: InputFile): Taxonomy {
  const pairs = readDelimited(file).map(({ cells }) => [cells[0]!, cells[1] ?? ""] as const);
  return { name: file.name, lineages: new Map(pairs) };
}

export function withTaxonomy({ ids, lineages }: Features, taxonomy: Taxonomy): Features {
  if (!ids.some((id) => taxonomy.lineages.has(id))) {
    throw new Refusal(
      `${taxonomy.name} names none of the features: it has ${listed(taxonomy.lineages.keys(), 3)}, ` +
        `and they are ${listed(ids, 3)}`,
    );
  }
  return { ids, lineages: ids.map((id, index) => taxonomy.lineages.get(id) ?? lineages[index]!) };
}
