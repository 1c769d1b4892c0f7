/** Frees space in a cache. */
import { lstatSync, rmSync } from "node:fs";
import * as Effect from "effect/Effect";
import { Cache } from "../cache/cache.ts";
import { harvest, openSubmissions } from "../cache/harvest.ts";
import type { Submission } from "../cache/submission.ts";
import { usageError } from "../errors.ts";
import { bytesOf, ownFiles, type OwnFile } from "./own-files.ts";
import { chooseSurvivors, type Entry } from "./survivors.ts";

/** With neither limit, only what nothing refers to is removed. */
export interface CollectOptions {
  /** Removes what has not been used for this many seconds. */
  readonly olderThan?: number;
  /** Removes the least recently used until about this many bytes are left. */
  readonly maxSize?: number;
  /** Only counts what would be removed. */
  readonly dryRun?: boolean;
}

export interface Collection {
  readonly dryRun: boolean;
  readonly removed: Readonly<Record<"results" | "runs" | "objects" | "files" | "bytes", number>>;
  readonly keptBytes: number;
  /** Runs in progress, or whose cluster jobs may be. What they have used was kept. */
  readonly liveRuns: number;
}

/** File times may be coarser than the clock, or come from a file server's. */
const CLOCK_SLACK_MILLISECONDS = 5000;

export const collectGarbage = Effect.fnUntraced(function* (options: CollectOptions) {
  const { olderThan = Infinity, maxSize = Infinity, dryRun = false } = options;
  if (!(olderThan >= 0 && maxSize >= 0)) {
    return yield* usageError("gc", "an age or a size must be a number of at least 0");
  }
  const cache = yield* Cache;
  const { folder, database } = cache;
  const ended = database.isOnDisk ? yield* Effect.promise(() => endedSubmissions(folder)) : [];
  if (database.isOnDisk && !dryRun) {
    for (const submission of ended) submission.markOver();
    harvest(cache);
  }
  // Without an index, nothing shows that the folder is a cache at all.
  const files = database.isOnDisk ? ownFiles(folder) : [];

  function sweep() {
    const { liveRuns, liveSince } = usersOf(cache, ended);
    const policy = { oldest: Date.now() - olderThan * 1000, maxBytes: maxSize, liveSince };
    const { dropped, stored, held, keptBytes } = chooseSurvivors(cache, files, policy);
    const droppedOf = (kind: Entry["kind"]) => dropped.filter((entry) => entry.kind === kind);
    const [results, runs] = [droppedOf("result"), droppedOf("run")];
    const logs = new Set(droppedOf("log").map(({ id }) => id));
    const values = [...stored].filter(([hash]) => !held.has(hash));

    function isGarbage({ kind, name, path, modified }: OwnFile): boolean {
      // A worker writes a file before the index hears of it.
      if (modified >= liveSince - CLOCK_SLACK_MILLISECONDS) return false;
      if (kind === "log") return logs.has(path);
      if (kind === "download") return liveRuns === 0 && !held.has(name);
      return kind === "leftover" || !held.has(name);
    }
    const garbage = files.filter(isGarbage);

    if (!dryRun) {
      // Files go first, as on a full disk the index needs their room for its journal.
      for (const file of garbage) remove(file);
      for (const { id } of results) database.run("DELETE FROM results WHERE key = ?", id);
      for (const { id } of runs) database.run("DELETE FROM runs WHERE id = ?", id);
      for (const [hash] of values) database.run("DELETE FROM objects WHERE hash = ?", hash);
      for (const { path } of garbage) database.run("DELETE FROM stamps WHERE path = ?", path);
    }

    const inIndex = values.map(([, value]) => value).filter(({ inFile }) => !inFile);
    const removed = {
      results: results.length,
      runs: runs.length,
      objects: values.length,
      files: garbage.length,
      bytes: bytesOf([...results, ...runs, ...inIndex, ...garbage]),
    };
    return { dryRun, removed, keptBytes, liveRuns };
  }

  // Under the write lock no run can begin, or record a result, between the choice and the removal.
  const collection: Collection = dryRun ? sweep() : database.transaction(sweep);
  if (!dryRun && collection.liveRuns === 0) database.run("VACUUM");
  return collection;
});

async function endedSubmissions(cache: string): Promise<Submission[]> {
  if (openSubmissions(cache).length === 0) return [];
  const { abandonedIn } = await import("../execution/slurm/abandoned.ts");
  return abandonedIn(cache);
}

/** A live run needs what it has used, and so do the cluster jobs that outlive a killed one. */
function usersOf({ folder, history }: Cache["Service"], ended: readonly Submission[]) {
  const running = history.list().filter(({ status }) => status === "running");
  const senders = new Set(openSubmissions(folder, ended).map(({ since }) => since));
  return {
    liveRuns: Math.max(running.length, senders.size),
    liveSince: Math.min(...running.map(({ started }) => Date.parse(started)), ...senders),
  };
}

/** Spares a file that has been written again since it was listed. */
function remove({ path, modified }: OwnFile): void {
  if (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs !== modified) return;
  rmSync(path, { recursive: true, force: true });
}
