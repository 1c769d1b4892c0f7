import type { Module } from "@winnow/core/definition/catalogue";
import * as builtIns from "./built-ins.ts";

/** Supplied by the build. */
declare const CODE_HASHES: Readonly<Record<string, string>>;

export const modules: readonly Module[] = Object.entries(builtIns).map(([name, exports]) => ({
  exports,
  code: CODE_HASHES[name]!,
}));
