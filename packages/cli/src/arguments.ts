import { DEFAULT_CACHE } from "@winnow/core/cache/cache";
import { InvalidArgumentError, Option } from "commander";

export function positiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number of at least 1.");
}

function assignment(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write it as param=value.");
  return { ...earlier, [name]: value! };
}

export const setOption = () =>
  new Option("--set <param=value>", "set a parameter; the value is YAML").argParser(assignment);

export const cacheOption = () =>
  new Option("--cache <dir>", "the cache folder").default(DEFAULT_CACHE);

export const jsonOption = () => new Option("--json", "print the result as JSON");
