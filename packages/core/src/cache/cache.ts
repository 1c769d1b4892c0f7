import { resolve } from "node:path";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { StorageError } from "../errors.ts";
import { History } from "../history/history.ts";
import { codeOf } from "../refusal.ts";
import { causeOf } from "../storage.ts";
import { Database } from "./database.ts";
import { Objects } from "./objects.ts";
import { Results } from "./results.ts";

export const DEFAULT_CACHE = "cache";

/** One cache folder. Only the coordinating process opens it this way. */
export class Cache extends Context.Service<
  Cache,
  {
    readonly folder: string;
    readonly database: Database;
    readonly objects: Objects;
    readonly results: Results;
    readonly history: History;
  }
>()("winnow/Cache") {}

/**
 * Opens a cache around an effect. The cache's methods are synchronous and throw, since they run
 * for every task; their faults become a `StorageError` here, in one place. Without `create`, a cache
 * that is not there reads as an empty one, and nothing is made.
 */
export function withCache(location: string = DEFAULT_CACHE, { create = true } = {}) {
  const folder = resolve(location);
  const fault = (cause: unknown) =>
    new StorageError({ message: `cannot use the cache in ${location}: ${causeOf(cause)}`, cause });

  const open = Effect.acquireRelease(
    Effect.try({ try: () => new Database(folder, create), catch: fault }),
    (database) => Effect.sync(() => database.close()),
  ).pipe(
    Effect.map((database) => {
      const objects = new Objects(folder, database);
      const results = new Results(database, objects);
      return { folder, database, objects, results, history: new History(database, objects) };
    }),
  );

  return <A, E, R>(effect: Effect.Effect<A, E, R>) =>
    effect.pipe(
      Effect.provide(Layer.effect(Cache, open)),
      Effect.catchDefect((defect) =>
        /^(SQLITE_|E[A-Z]+$)/.test(codeOf(defect) ?? "")
          ? Effect.fail(fault(defect))
          : Effect.die(defect),
      ),
    );
}
