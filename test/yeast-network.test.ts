/** The network features of a real network: the Database of Interacting Proteins, for yeast. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { study } from "./library.ts";
import { realData } from "./project.ts";

/** The reference has six significant digits, so its rounding is at most half of this share. */
const TOLERANCE = 1e-5;

test("network gives networkx's five measures of the yeast genes", async (context) => {
  const data = realData(context);
  const path = join(data, "../reference/yeast-network-features.tsv");
  if (!existsSync(path)) context.skip(`needs ${path}`);
  const text = readFileSync(path, "utf8");
  const reference = Papa.parse<Record<string, string>>(text, {
    header: true,
    skipEmptyLines: true,
  }).data;

  const { go, rows } = study({
    "edges.csv": readFileSync(join(data, "yeast/DIP_data.csv"), "utf8"),
    "workflow.yaml": "steps: { net: { use: network, edges: edges.csv } }\noutputs: { net: $net }",
  });
  expect((await go()).errors).toEqual([]);

  const ours = new Map(rows("net").map((row) => [row.sample, row]));
  const differing = reference.flatMap(({ gene, ...measures }) =>
    Object.entries(measures)
      .filter(([name, value]) => !(Math.abs(ours.get(gene)[name] - +value) <= TOLERANCE * +value))
      .map(([name]) => `${gene} ${name}`),
  );
  expect(reference).toHaveLength(4251);
  expect(differing).toEqual([]);
});
