/** How features are chosen. */
import type { Options } from "../options.ts";
import { percent, say, series, spoken, type Words } from "../phrase.ts";
import type { Sentences } from "./sentence.ts";

/** With no options of its own, it goes without saying. */
export const PLAIN_GENOME = "sets of features as genomes";

function sizes(o: Options): Words {
  const most = o.with("max_size", (size) => say`at most ${size} `);
  return o.with("size", (size) => say`${size} `) || most;
}

export const rounding = (o: Options) =>
  o.has("decimals") && say`, with scores rounded to ${o.get("decimals")} decimals`;

export const selection: Sentences = {
  "select.kbest": (o) =>
    say`the ${o.get("k")} features with the highest ${o.part("score")} were kept`,

  "select.first": (o, { follows }) =>
    say`the first ${o.get("k")} ${follows("pca") ? "components" : "features"} were kept`,

  "select.ga"(o, { repeats }) {
    const isExplained = o.get<{ use: string }>("fitness").use === "explained";
    const genome = o.part("genome");
    const settings = series([
      say`a population of ${o.get("population")}`,
      say`${o.get("generations")} generations`,
      o.part("selection"),
      say`a crossover probability of ${o.get("crossover")}`,
      say`a mutation probability of ${o.get("mutation")}`,
      o.with(
        "elite",
        (size) => say`an elite of ${size}${!o.get("elite_breeds") && " that did not breed"}`,
      ),
      spoken(genome) !== PLAIN_GENOME && genome,
      o.with("unique", () => "no subset tried twice"),
    ]);
    const size = sizes(o) || (isExplained && "at most 10 ");
    const algorithm = say`a genetic algorithm (Holland 1992) with ${settings}. Its fitness was ${o.part("fitness")}`;
    return say`subsets of ${size}features were searched by ${repeats("size", "max_size") ? "the same genetic algorithm" : algorithm}`;
  },

  "select.sequential"(o) {
    const way =
      o.get<string>("direction") === "forward" ? "forward selection" : "backward elimination";
    return say`${sizes(o)}features were chosen by sequential ${way}, to maximise ${o.part("fitness")}`;
  },

  "select.exhaustive"(o) {
    o.omit("top");
    return say`of all subsets of ${sizes(o)}features, the one was kept that maximised ${o.part("fitness")}`;
  },

  "select.fittest": (o) =>
    say`of these searches' candidates, the one with the best fitness was kept${rounding(o)}`,

  "select.commonest": (o) =>
    say`the subset that most searches arrived at was kept${o.has("fitness") && say`, with ties broken by ${o.part("fitness")}`}`,

  "select.consensus": (o, { step }) =>
    step.over.length > 0
      ? say`features were kept if at least ${percent(o.get("share"))} of the selections had them`
      : "the listed features were kept",

  "select.holdout": (o) =>
    say`of the search's candidates, the one was kept that had the best ${o.part("metric")} on the test samples${o.with("size_penalty", (cost) => say`, less ${cost} for each feature`)}, under ${o.part("model")}`,

  rate: (o) =>
    say`the selected features were rated, on the samples that chose them, by ${o.part("fitness")}`,

  agreement: () =>
    "the selections were compared with a reference subset by identity and Jaccard overlap",
};
