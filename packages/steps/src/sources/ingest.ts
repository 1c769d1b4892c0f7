import { defineStep } from "@winnow/core/definition/definition";
import { option } from "@winnow/core/definition/option";
import { cohortOf } from "../dataset/cohort.ts";
import { datasetType } from "../dataset/dataset.ts";
import { readAbundances } from "../readers/abundances.ts";
import { readMetadata } from "../readers/metadata.ts";
import { readTaxonomy, withTaxonomy } from "../readers/taxonomy.ts";
import { labelSamples } from "./labelling.ts";

export const ingest = defineStep({
  name: "ingest",
  doc: "Reads a table of abundances, and joins it to its samples' metadata by id.",
  options: {
    table: option.file("Features by samples, either way round."),
    metadata: option.file("One row per sample, with its id in the first column."),
    label: option.text("The metadata column that holds the classes."),
    positive: option.text("The class to predict, usually the cases."),
    negative: option.text("The other class, where the column has more than two.").optional(),
    group: option.text("The column of subjects or families, which splits keep whole.").optional(),
    taxonomy: option.file("Feature ids with their lineages.").optional(),
  },
  outputs: { data: datasetType },
  run(options, { note }) {
    const metadata = readMetadata(options.metadata);
    const table = readAbundances(options.table, metadata.samples);
    const features = options.taxonomy
      ? withTaxonomy(table.features, readTaxonomy(options.taxonomy))
      : table.features;
    const labelling = labelSamples(table.samples, metadata, options, note);
    return { data: cohortOf({ ...table, features }, labelling) };
  },
});
