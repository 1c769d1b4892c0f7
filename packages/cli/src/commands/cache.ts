import type { Command } from "commander";
import { cacheGc, cacheStats, cacheVerify, type CacheOptions, type GcOptions } from "../api.ts";
import { age, cacheOption, jsonOption, size } from "../arguments.ts";
import { describeCollection, describeStats, describeVerification } from "../display/cache.ts";
import { print, type Printing } from "../display/print.ts";
import { ExitCode } from "../exit.ts";

export function addCache(program: Command): void {
  const cache = program.command("cache").description("measure, verify or shrink the cache");
  const subcommand = (name: string, description: string) =>
    cache.command(name).description(description).addOption(cacheOption()).addOption(jsonOption());

  subcommand("stats", "count what the cache holds").action(
    async (options: CacheOptions & Printing) => {
      print(await cacheStats(options), describeStats, options);
    },
  );

  subcommand("verify", "read every value again, and drop those that are damaged").action(
    async (options: CacheOptions & Printing) => {
      const found = await cacheVerify(options);
      print(found, describeVerification, options);
      if (found.damagedObjects.length + found.damagedResults > 0)
        process.exitCode = ExitCode.failed;
    },
  );

  subcommand("gc", "remove what nothing refers to, and what is past the given limits")
    .option("--older-than <age>", "remove what has been unused this long, such as 30d", age)
    .option("--max-size <size>", "keep the most recently used up to a size, such as 10GB", size)
    .option("--dry-run", "only count what would be removed")
    .action(async (options: GcOptions & Printing) => {
      print(await cacheGc(options), describeCollection, options);
    });
}
