import type { Manifest } from "../history/manifest.ts";
import type { Load } from "../values/loader.ts";
import type { Build } from "./rebuilder.ts";
import type { Run } from "./summary.ts";

/** By path inside the output folder. */
export type Files = ReadonlyMap<string, string | Uint8Array>;

/** All that is known of a run whose tasks have ended, well or not, before its files are written. */
export interface FinishedRun extends Pick<Build, "workflow" | "located" | "ledger"> {
  readonly run: Run;
  readonly manifest: Manifest;
  readonly started: Date;
  /** The files of the outputs and of the verdicts. */
  readonly files: Files;
  /** Reads a value from the cache, as in `load(ledger.contentOf(link))`. */
  readonly load: Load;
}

/** Makes further files for the output folder, which are published with the outputs. */
export type Reporter = (finished: FinishedRun) => Promise<Files>;
