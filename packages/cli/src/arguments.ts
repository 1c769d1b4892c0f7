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

const another = (name: string, earlier: string[] = []) => [...earlier, name];

export const untilOption = () =>
  new Option("--until <step>", "go no further than this step").argParser(another);

export const forceOption = () =>
  new Option("--force <step>", "execute this step even if it is cached").argParser(another);

function quantity(units: Readonly<Record<string, number>>, example: string) {
  const scales = new Map(Object.entries(units).map(([unit, scale]) => [unit.toLowerCase(), scale]));
  return (text: string): number => {
    const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([a-z]*)$/.exec(text.toLowerCase()) ?? [];
    // Zero is the same in every unit.
    const scale = scales.get(unit) ?? (text === "0" ? 1 : undefined);
    if (scale !== undefined) return Number(amount) * scale;
    const known = Object.keys(units).join(", ");
    throw new InvalidArgumentError(`Write a number and a unit (${known}), as in ${example}.`);
  };
}

/** In seconds. There is no `m`, which could be read as months and would then remove far too much. */
export const age = quantity({ s: 1, min: 60, h: 3600, d: 86_400, w: 604_800 }, "30d");

/** In bytes. */
export const size = quantity({ B: 1, kB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12 }, "10GB");
