import { formatTsv } from "@winnow/core/values/tsv";
import type { Command } from "commander";
import { printable } from "../display/columns.ts";
import { predict, type PredictOptions } from "../tables.ts";
import { withTableOptions } from "./table-options.ts";

type Flags = Omit<PredictOptions, "plugins"> & { readonly plugin?: string[] };

export function addPredict(program: Command): void {
  const command = program
    .command("predict")
    .description("score a table's samples with a trained model; higher means positive")
    .argument("<model>", "a .model.json file that a workflow wrote")
    .argument("<table>", "raw abundances, in any format that ingest reads")
    .option(
      "--plugin <file>",
      "a plug-in that the model was trained with (repeatable)",
      (file: string, earlier?: string[]) => [...(earlier ?? []), file],
    );
  withTableOptions(command).action(
    async (model: string, table: string, { plugin, ...options }: Flags) => {
      const { scores, notes } = await predict(model, table, { ...options, plugins: plugin });
      for (const note of notes) console.error(`note: ${printable(note)}`);
      process.stdout.write(formatTsv({ columns: ["sample", "score"], rows: scores }));
    },
  );
}
