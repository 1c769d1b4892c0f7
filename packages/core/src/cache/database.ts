import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { migrations } from "./schema.ts";

export const INDEX_FILE = "index.sqlite";

/**
 * The index, with writes that wait to be committed together.
 *
 * It keeps SQLite's rollback journal: WAL needs shared memory, which network file systems lack.
 * The only locks are SQLite's own, and the system frees them when a process dies.
 */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  #deferred: (readonly [sql: string, values: readonly unknown[]])[] = [];

  readonly isOnDisk: boolean;

  constructor(folder: string, create: boolean) {
    const path = join(folder, INDEX_FILE);
    if (create) mkdirSync(folder, { recursive: true });
    this.isOnDisk = create || existsSync(path);
    this.#sqlite = new Sqlite(this.isOnDisk ? path : ":memory:", { timeout: 60_000 });
    try {
      if (this.#version() < migrations.length) this.transaction(() => this.#migrate());
      this.#sqlite.pragma("journal_mode = TRUNCATE");
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#statement(sql).all(...values) as Row[];
  }

  run(sql: string, ...values: unknown[]): Sqlite.RunResult {
    return this.#statement(sql).run(...values);
  }

  /** Queues a write for the next `commit`. */
  defer(sql: string, ...values: unknown[]): void {
    this.#deferred.push([sql, values]);
  }

  commit(): void {
    if (this.#deferred.length === 0) return;
    this.transaction(() => {
      for (const [sql, values] of this.#deferred) this.run(sql, ...values);
    });
    this.#deferred = [];
  }

  transaction<T>(body: () => T): T {
    return this.#sqlite.transaction(body).immediate();
  }

  close(): void {
    this.#sqlite.close();
  }

  #statement(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #version(): number {
    const version = this.#sqlite.pragma("user_version", { simple: true }) as number;
    if (version <= migrations.length) return version;
    throw new Error(
      `a newer Winnow wrote it (format ${version}; this one reads up to ${migrations.length}); ` +
        "upgrade, or choose another folder with --cache",
    );
  }

  #migrate(): void {
    // The version is read again under the lock, as another process may have migrated meanwhile.
    const version = this.#version();
    if (version === 0 && this.get("SELECT 1 FROM sqlite_schema")) {
      throw new Error(`its ${INDEX_FILE} is not Winnow's; choose another folder with --cache`);
    }
    for (const migration of migrations.slice(version)) this.#sqlite.exec(migration);
    this.#sqlite.pragma(`user_version = ${migrations.length}`);
  }
}
