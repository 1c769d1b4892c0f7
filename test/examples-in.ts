import { readFileSync } from "node:fs";
import { join } from "node:path";

export const page = (name: string) => readFileSync(join(import.meta.dirname, "..", name), "utf8");

/** The blocks of one language on a page of the docs. */
export function examplesIn(name: string, language: string): string[] {
  const blocks = new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm");
  return Array.from(page(name).matchAll(blocks), ([, text]) => text!);
}
