import type { Files, FinishedRun } from "@winnow/core/run/finished";

/** The files that describe a run, by path inside its output folder. */
export async function reportFiles(_finished: FinishedRun): Promise<Files> {
  return new Map();
}
