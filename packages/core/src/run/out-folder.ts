import { existsSync, readFileSync, realpathSync, renameSync, rmSync } from "node:fs";
import { isAbsolute, join, normalize } from "node:path";
import * as Effect from "effect/Effect";
import { StorageError } from "../errors.ts";
import { codeOf } from "../refusal.ts";
import { causeOf, writeAtomically } from "../storage.ts";
import type { FileSlot } from "../workflow/settings.ts";

export interface OutFolder {
  readonly folder: string;
  /** Lists the files that this workflow has written, one to a line. Nothing else is ever moved. */
  readonly listing: string;
  /** The real paths of the files that the workflow reads, which are neither moved nor replaced. */
  readonly inputs: ReadonlySet<string>;
}

export function outFolderOf(
  name: string,
  out: string | undefined,
  inputs: readonly FileSlot[] = [],
): OutFolder {
  const folder = out ?? join("results", name);
  const paths = inputs.flatMap(({ address }) => ("path" in address ? address.path : []));
  return {
    folder,
    listing: join(folder, `.winnow-outputs.${name}`),
    inputs: new Set(paths.filter(existsSync).map((path) => realpathSync(path))),
  };
}

const isInput = ({ inputs }: OutFolder, path: string) =>
  existsSync(path) && inputs.has(realpathSync(path));

const STALE = ".stale";

/**
 * Makes a folder hold these files. One that an earlier run wrote and this run did not is renamed
 * to `*.stale`, so that it is neither lost nor taken for current.
 */
export function publish(out: OutFolder, files: ReadonlyMap<string, string | Uint8Array>) {
  const { folder, listing } = out;
  const write = () => {
    const earlier = existsSync(listing) ? readFileSync(listing, "utf8").split("\n") : [];
    if (files.size === 0 && earlier.length === 0) return;

    for (const name of earlier.filter((line) => isInside(line) && !files.has(line))) {
      if (!isInput(out, join(folder, name))) retire(join(folder, name));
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

/** After a run that came to nothing. A fault in here must not hide the one that stopped it. */
export function withdraw(out: OutFolder) {
  return Effect.ignore(publish(out, new Map()));
}

/** With `--out .`, an output could take the name of a file that the workflow reads. */
export function checkSparesInputs(out: OutFolder, names: Iterable<string>) {
  const clash = Array.from(names, (name) => join(out.folder, name)).find((path) =>
    isInput(out, path),
  );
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
