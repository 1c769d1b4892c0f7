import { pathToFileURL } from "node:url";
import type { Module } from "./catalogue.ts";
import type { Bundle } from "./code.ts";

/** A compiled plug-in. Workers get this very source, so they run the code that was hashed. */
export interface Plugin extends Bundle {
  readonly path: string;
}

export async function importPlugin({ path, source, code }: Plugin): Promise<Module> {
  const text = [
    `import { createRequire as __createRequire } from "node:module";`,
    `const require = __createRequire(${JSON.stringify(path)});`,
    source,
    `//# sourceURL=${pathToFileURL(path).href}`,
  ].join("\n");
  const url = `data:text/javascript;base64,${Buffer.from(text).toString("base64")}`;
  return { exports: (await import(url)) as object, code };
}
