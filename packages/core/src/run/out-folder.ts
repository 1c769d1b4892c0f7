import { existsSync, readFileSync, realpathSync, renameSync, rmSync } from "node:fs";
import { isAbsolute, join, normalize } from "node:path";
import * as Effect from "effect/Effect";
import { StorageError } from "../errors.ts";
import type { LocatedFiles } from "../plan/key.ts";
import { codeOf } from "../refusal.ts";
import { causeOf, writeAtomically } from "../storage.ts";

/** Lists the files that runs have written, one to a line. Nothing else is ever moved. */
const LISTING = ".winnow-outputs";

const STALE = ".stale";

/**
 * Makes a folder hold these files. One that an earlier run wrote and this run did not is renamed
 * to `*.stale`, so that it is neither lost nor taken for current.
 */
export function publish(folder: string, files: ReadonlyMap<string, string | Uint8Array>) {
  const write = () => {
    const listing = join(folder, LISTING);
    const earlier = existsSync(listing) ? readFileSync(listing, "utf8").split("\n") : [];
    if (files.size === 0 && earlier.length === 0) return;

    for (const name of earlier.filter((line) => isInside(line) && !files.has(line))) {
      retire(join(folder, name));
    }

    const unwritten = new Set(files.keys());
    try {
      writeAtomically(listing, [...files.keys()].join("\n"));
      for (const [name, content] of files) {
        writeAtomically(join(folder, name), content);
        unwritten.delete(name);
        rmSync(join(folder, name + STALE), { force: true });
      }
    } finally {
      for (const name of earlier) if (unwritten.has(name)) retire(join(folder, name));
    }
  };

  return Effect.try({
    try: write,
    catch: (cause) =>
      new StorageError({ message: `cannot write outputs to ${folder}: ${causeOf(cause)}`, cause }),
  });
}

/** With `--out .`, an output could take the name of a file that the workflow reads. */
export function checkSparesInputs(folder: string, names: Iterable<string>, located: LocatedFiles) {
  const real = (paths: string[]) => paths.filter(existsSync).map((path) => realpathSync(path));
  const inputs = new Set(real(Array.from(located.values(), ({ path }) => path)));
  const clash = real(Array.from(names, (name) => join(folder, name))).find((p) => inputs.has(p));
  if (clash === undefined) return Effect.void;
  const message = `an output would overwrite the input ${clash}; rename it, or change --out`;
  return Effect.fail(new StorageError({ message }));
}

function isInside(name: string): boolean {
  return name !== "" && !isAbsolute(name) && !normalize(name).startsWith(".");
}

function retire(path: string): void {
  try {
    renameSync(path, path + STALE);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}
