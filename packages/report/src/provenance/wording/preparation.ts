/** What is done to the values before features are selected. */
import { all, percent, say, series, spoken } from "../phrase.ts";
import { fileOf } from "./cohorts.ts";
import type { Sentences } from "./sentence.ts";

const TRANSFORMS: Readonly<Record<string, string>> = {
  relative: "relative abundances",
  clr: "centred log-ratios (Aitchison 1982)",
  log: "natural logarithms",
  presence: "presence and absence",
};

const SCALES: Readonly<Record<string, string>> = {
  minmax: "the range 0 to 1",
  zscore: "mean 0 and variance 1",
};

export const preparation: Sentences = {
  transform(o) {
    const method = o.get<string>("method");
    const zeros =
      o.with("pseudocount", (added) => say` after adding ${added}`) ||
      ", with zeros replaced by half of the sample's smallest positive value";
    return say`abundances were converted to ${spoken(all(TRANSFORMS[method] ?? method, ["clr", "log"].includes(method) && zeros))}`;
  },

  zscore: () => "each sample was standardised to mean 0 and variance 1 across its features",

  scale: (o) => say`each feature was scaled to ${SCALES[o.get<string>("method")]}`,

  collapse: (o) =>
    say`features were summed by ${o.get<string>("rank")}${o.get<string>("unassigned") === "drop" && ", and those without one were dropped"}`,

  filter(o) {
    const within = o.with("per_class", () => " of either class");
    const conditions = series([
      o.with("variance", (least) => say`had a variance above ${least}`) || "were not constant",
      o.with(
        "prevalence",
        (share) => say`were present in at least ${percent(share)} of the samples${within}`,
      ),
      o.with("abundance", (least) => say`had a mean of at least ${least} in the samples${within}`),
    ]);
    return say`features were kept if they ${conditions}${o.with("top", (k) => say`, up to the ${k} with the highest mean`)}`;
  },

  pca(o) {
    o.omit("heaviest");
    const basis = o.get<string>("basis");
    const limits = [
      o.with("components", (most) => say`at most ${most}`),
      o.with("share", (share) => say`no more than explain ${percent(share)} of the variance`),
    ];
    return say`features were replaced by their principal components (Pearson 1901)${basis !== "all" && say`, as defined by the ${basis} class`}${limits.some(Boolean) && say`, keeping ${series(limits)}`}`;
  },

  neighbours(o, circumstances) {
    o.omit("ends", "sheet", "name");
    return say`the share of positives among each sample's training neighbours in the network ${fileOf(circumstances, "edges")} was added as a feature (Hwang et al. 2013)`;
  },

  exec(o, { step }) {
    o.omit("inputs", "files", "outputs", "text", "env", "version");
    const [program, ...words] = o.get<string[]>("command");
    const scripts = words.filter((word) => /^\S+\.(R|py|sh|js|jl|pl)$/.test(word));
    return say`the step ${step.name} ran the external program ${[program, ...scripts].join(" ")}`;
  },
};
