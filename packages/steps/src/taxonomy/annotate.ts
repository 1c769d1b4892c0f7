import { defineStep } from "@winnow/core/definition/definition";
import { option } from "@winnow/core/definition/option";
import { groupBy, table, tableWith, type Table } from "@winnow/core/values/table";
import { byText } from "@winnow/core/wording";
import { outline } from "../dataset/outline.ts";
import { readTaxonomy, withTaxonomy } from "../readers/taxonomy.ts";
import { lineageOf, nearestTaxon, ranks, taxonOf, type Lineage, type Rank } from "./lineage.ts";

/** One feature in one run's selection. */
interface Pick {
  readonly run: number;
  readonly feature: string;
  readonly lineage: Lineage;
}

const TAXA = ["taxon", "rank", "runs", "frequency", "features", "lineage"];
const FEATURES = ["feature", "taxon", "rank", "runs", "frequency", "lineage"];
const SHARES = ["rank", "taxon", "selections", "share", "lineage"];

const UNASSIGNED = "unassigned";

export const annotate = defineStep({
  name: "annotate",
  doc:
    "Counts how often each taxon was selected, once per run however many of its features were. " +
    "`features` has the same by feature, and `shares` has each rank's share of the selections.",
  options: {
    data: option.gathered("The selected datasets, gathered with `over`.", outline),
    taxonomy: option.file("Feature ids with their lineages, where the data has none.").optional(),
    rank: option
      .choice("The rank of the taxa, or the nearest named one above.", ranks)
      .default("species"),
    min_runs: option.integer("Leaves out what fewer runs selected.", { min: 1 }).default(1),
    top: option.integer("Lists only this many taxa.", { min: 1 }).optional(),
  },
  outputs: {
    taxa: tableWith(...TAXA),
    features: tableWith(...FEATURES),
    shares: tableWith(...SHARES),
  },
  async run({ data: { items }, taxonomy, rank, min_runs, top }, { note }) {
    const selected = items.map(({ value }) => value.features);
    const listed = {
      ids: selected.flatMap(({ ids }) => ids),
      lineages: selected.flatMap(({ lineages }) => lineages),
    };
    const { ids, lineages } = taxonomy
      ? withTaxonomy(listed, await readTaxonomy(taxonomy), note)
      : listed;
    const picks = selected
      .flatMap((features, run) => features.ids.map(() => run))
      .map((run, i): Pick => ({
        run,
        feature: ids[i]!,
        lineage: lineageOf(ids[i]!, lineages[i]!),
      }));

    const tally = (keyOf: (pick: Pick) => string) =>
      groupBy(picks, keyOf)
        .map((group) => {
          const runs = new Set(group.map(({ run }) => run)).size;
          return { group, key: keyOf(group[0]), runs, frequency: runs / items.length };
        })
        .filter(({ runs }) => runs >= min_runs)
        .toSorted((a, b) => b.runs - a.runs || byText(a.key, b.key));

    const taxa = tally((pick) => describe(pick, rank).lineage || pick.feature)
      .slice(0, top)
      .map(({ group, runs, frequency }) => {
        const features = new Set(group.map(({ feature }) => feature)).size;
        return { ...describe(group[0], rank), runs, frequency, features };
      });
    const features = tally(({ feature }) => feature);
    const featureRows = features.map(({ group, key, runs, frequency }) => ({
      ...describe(group[0], rank),
      feature: key,
      runs,
      frequency,
    }));

    return {
      taxa: table(taxa, TAXA),
      features: table(featureRows, FEATURES),
      shares: sharesOf(features.flatMap(({ group }) => group)),
    };
  },
});

/** A feature with no lineage stands for itself. */
function describe({ feature, lineage }: Pick, rank: Rank) {
  const taxon = nearestTaxon(lineage, rank);
  return {
    taxon: taxon?.name ?? feature,
    rank: taxon?.rank ?? "feature",
    lineage: taxon?.path ?? "",
  };
}

function sharesOf(picks: readonly Pick[]): Table {
  const named = ranks.filter((rank) => picks.some(({ lineage }) => taxonOf(lineage, rank)));
  const rows = named.flatMap((rank) =>
    groupBy(picks, ({ lineage }) => taxonOf(lineage, rank)?.path ?? "")
      .map((group) => {
        const { name = UNASSIGNED, path = "" } = taxonOf(group[0].lineage, rank) ?? {};
        const selections = group.length;
        return { rank, taxon: name, selections, share: selections / picks.length, lineage: path };
      })
      .toSorted((a, b) => b.selections - a.selections || byText(a.lineage, b.lineage)),
  );
  return table(rows, SHARES);
}
