import type { Evidence } from "../definition/library.ts";
import type { KeyParts } from "../plan/key.ts";
import type { Hash } from "../values/encoding.ts";
import type { Database } from "./database.ts";
import type { Objects } from "./objects.ts";

/** What a finished task leaves behind. */
export interface Result {
  readonly outputs: Readonly<Record<string, Hash>>;
  readonly evidence: readonly Evidence[];
  readonly notes: readonly string[];
  readonly seconds: number;
}

export function objectsOf({ outputs, evidence }: Result): Hash[] {
  return [...Object.values(outputs), ...evidence.map(({ hash }) => hash)];
}

/** Finished tasks by cache key. */
export class Results {
  constructor(
    private readonly database: Database,
    private readonly objects: Objects,
  ) {}

  /** The stored entry, whether or not its values are still sound. */
  entry(key: Hash): { parts: KeyParts; result: Result } | undefined {
    const row = this.database.get<{ parts: string; result: string }>(
      "SELECT parts, result FROM results WHERE key = ?",
      key,
    );
    return row && { parts: JSON.parse(row.parts), result: JSON.parse(row.result) };
  }

  find(key: Hash): Result | undefined {
    const result = this.entry(key)?.result;
    const isSound = result && objectsOf(result).every((hash) => this.objects.isSound(hash));
    return isSound ? result : undefined;
  }

  markUsed(key: Hash): void {
    this.database.defer("UPDATE results SET used = ? WHERE key = ?", Date.now(), key);
  }

  save(key: Hash, parts: KeyParts, result: Result): void {
    const values = [key, JSON.stringify(parts), JSON.stringify(result), Date.now()];
    this.database.defer("REPLACE INTO results VALUES (?, ?, ?, ?)", ...values);
  }
}
