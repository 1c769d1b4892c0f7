import type { Step, Variant } from "@winnow/core/workflow/step";
import type { Options } from "../options.ts";
import type { Words } from "../phrase.ts";

/** What a sentence may know of a step beyond its options. */
export interface Circumstances {
  readonly step: Step;
  readonly variant: Variant;
  /** Whether a step of this kind lies upstream. */
  readonly follows: (use: string) => boolean;
  /** Whether the last step of its kind in the text had the same options, apart from these. */
  readonly repeats: (...except: string[]) => boolean;
  /** The step's own result, in its first task, if it has finished. */
  readonly result: () => unknown;
}

/**
 * By step. A sentence has no capital and no full stop. A step that only rearranges results gives
 * `false`. Options that a sentence does not read are added in brackets, unless at their defaults.
 */
export type Sentences = Readonly<
  Record<string, (options: Options, circumstances: Circumstances) => Words>
>;
