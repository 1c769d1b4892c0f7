import { loadings, scores, scree } from "./components.ts";
import { confounding } from "./confounding.ts";
import { convergence } from "./convergence.ts";
import type { Recogniser } from "./figure.ts";
import { differences, performance } from "./performance.ts";
import { permutations } from "./permutations.ts";
import { calibration, roc } from "./roc.ts";
import { selections } from "./selections.ts";
import { frequencies, shares, signature } from "./taxa.ts";
import { wins } from "./wins.ts";

/** In the order of the page: how well it predicts, what it selected, and how it got there. */
export const recognisers: readonly Recogniser[] = [
  performance,
  differences,
  wins,
  permutations,
  roc,
  calibration,
  confounding,
  signature,
  frequencies,
  selections,
  shares,
  convergence,
  scores,
  scree,
  loadings,
];
