import type { Command } from "commander";
import { stepReference } from "../reference.ts";

export function addSteps(program: Command): void {
  program
    .command("steps")
    .description("describe the built-in steps and parts, with their options")
    .argument("[name]", "one step or part")
    .action((name?: string) => void process.stdout.write(stepReference(name)));
}
