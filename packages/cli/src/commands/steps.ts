import type { Command } from "commander";
import { steps } from "../api.ts";

export function addSteps(program: Command): void {
  program
    .command("steps")
    .description("describe the steps and parts, with their options")
    .argument("[name]", "one step or part")
    .option("--workflow <file>", "a workflow, to cover its plug-ins too")
    .action(async (name: string | undefined, options: { workflow?: string }) => {
      process.stdout.write(await steps(name, options));
    });
}
