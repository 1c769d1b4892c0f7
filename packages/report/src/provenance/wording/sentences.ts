import { cohorts } from "./cohorts.ts";
import { preparation } from "./preparation.ts";
import { results } from "./results.ts";
import { selection } from "./selection.ts";
import type { Sentences } from "./sentence.ts";

export const sentences: Sentences = { ...cohorts, ...preparation, ...selection, ...results };
