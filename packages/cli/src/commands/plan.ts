import type { Command } from "commander";
import { plan, type PlanOptions } from "../api.ts";
import { cacheOption, forceOption, jsonOption, setOption, untilOption } from "../arguments.ts";
import { describePlan } from "../display/plan.ts";
import { print, type Printing } from "../display/print.ts";

export function addPlan(program: Command): void {
  program
    .command("plan")
    .description("say what would run and why, and what merely waits")
    .argument("<file>", "the workflow")
    .addOption(setOption())
    .addOption(untilOption())
    .addOption(forceOption())
    .addOption(cacheOption())
    .addOption(jsonOption())
    .action(async (file: string, options: PlanOptions & Printing) => {
      print(await plan(file, options), describePlan, options);
    });
}
