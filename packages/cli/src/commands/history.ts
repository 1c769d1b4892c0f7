import type { Command } from "commander";
import { diff, runs, type CacheOptions } from "../api.ts";
import { cacheOption, jsonOption, positiveInteger } from "../arguments.ts";
import { describeDifference, describeRuns } from "../display/history.ts";
import { print, type Printing } from "../display/print.ts";

type Options = CacheOptions & Printing;

export function addHistory(program: Command): void {
  program
    .command("runs")
    .description("list the runs in the cache, newest first")
    .argument("[workflow]", "only those of the workflow with this name")
    .addOption(cacheOption())
    .addOption(jsonOption())
    .action(async (workflow: string | undefined, options: Options) => {
      print(await runs({ ...options, workflow }), describeRuns, options);
    });

  program
    .command("diff")
    .description("show how two runs differ in inputs, parameters and results")
    .argument("[before]", "a run's number (default: the one before the latest)", positiveInteger)
    .argument("[after]", "a run's number (default: the latest)", positiveInteger)
    .addOption(cacheOption())
    .addOption(jsonOption())
    .action(async (before: number | undefined, after: number | undefined, options: Options) => {
      print(await diff({ ...options, before, after }), describeDifference, options);
    });
}
