import { Option, type Command } from "commander";

/** The options of `ingest` that settle what a file leaves open. */
export function withTableOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--orientation <side>", "where the samples are").choices(["rows", "columns"]),
    )
    .addOption(
      new Option("--duplicates <action>", "what to do with repeated ids").choices([
        "refuse",
        "sum",
      ]),
    )
    .option("--sheet <name>", "the table's sheet, in a workbook with several");
}
