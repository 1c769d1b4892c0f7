import type { Command } from "commander";
import { schema } from "../api.ts";

export function addSchema(program: Command): void {
  program
    .command("schema")
    .description("print the JSON Schema with which editors complete and check workflows")
    .argument("[file]", "a workflow, to cover its plug-ins too")
    .action(async (file?: string) => console.log(JSON.stringify(await schema(file))));
}
