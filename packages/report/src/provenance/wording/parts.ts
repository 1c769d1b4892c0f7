/** Noun phrases for the parts, by kind and name. */
import type { Options, Wording } from "../options.ts";
import { percent, say, type Words } from "../phrase.ts";
import { PLAIN_GENOME, rounding } from "./selection.ts";

function crossValidation(o: Options): Words {
  const repeats = o.get("repeats");
  return say`${repeats > 1 && say`${repeats} repeats of `}${o.get("folds")}-fold cross-validation of the training samples${o.with("redraw", () => ", with new folds for each search")}`;
}

const fitness: Wording = {
  cv: (o) =>
    say`the ${o.get("pooled") ? "pooled" : "mean"} ${o.part("metric")} of ${o.part("model")} in ${crossValidation(o)}${o.with("size_penalty", (cost) => say`, less ${cost} for each feature`)}`,

  bigami(o) {
    const cost = o.with(
      "size_weight",
      (weight) =>
        say`, less ${weight !== 1 && say`${weight} times `}the share of features selected`,
    );
    const pruning = o.with(
      "prune",
      (least) => say`, dropping features whose summed weight was below ${least}`,
    );
    return say`the BiGAMi score (Leske et al. 2022): the mean plus the minimum ${o.part("metric")} of ${o.part("model")} in ${crossValidation(o)}${cost}${pruning}${rounding(o)}`;
  },

  silhouette: () =>
    "the classes' mean silhouette in the subset's first two principal components (Chiesa et al. 2020)",

  explained: (o) =>
    say`the share of the label's variance that a ridge regression (penalty ${o.get("ridge")}) explained, less a cost of ${o.get("size_penalty")} on the chi-squared scale for each effective degree of freedom${o.with("prevalence", (share) => say`, among features with a prevalence of at least ${percent(share)}`)}`,
};

const model: Wording = {
  logistic: (o) =>
    say`a logistic regression${o.with("ridge", (penalty) => say` with a ridge penalty of ${penalty}`)}`,

  ridge: (o) =>
    say`a logistic regression on standardised features with a ridge penalty of ${o.get("ridge")}`,

  lasso(o) {
    const share = o.get("l1");
    const kind =
      share === 1 ? "a lasso penalty" : say`an elastic-net penalty (${percent(share)} lasso)`;
    const strength =
      o.with("penalty", (lambda) => say`of ${lambda}`) ||
      say`tuned on ${o.get("folds")} inner folds`;
    return say`a logistic regression with ${kind} ${strength} (Tibshirani 1996; Friedman et al. 2010)`;
  },

  sgd: () =>
    "an L1-penalised logistic regression trained by stochastic gradient descent (Tsuruoka et al. 2009)",

  forest: (o) => say`a random forest (Breiman 2001) of ${o.get("trees")} trees`,

  svm(o) {
    const isRadial = o.get<string>("kernel") === "rbf";
    const kernel = isRadial
      ? "a radial kernel"
      : say`a polynomial kernel of degree ${o.get("degree")}`;
    return say`a support vector machine (Platt 1998; Fan et al. 2005) with ${kernel} and C = ${o.get("cost")}`;
  },

  perceptron: (o) =>
    say`a perceptron with one hidden layer, trained by back-propagation (Rumelhart et al. 1986) for ${o.get("epochs")} epochs`,

  evolved: (o) =>
    say`a linear score whose weights were evolved to maximise the ${o.part("metric")} (Hwang et al. 2013), with a population of ${o.get("population")} over ${o.get("generations")} generations`,
};

const partialAuc = (o: Options) =>
  say`partial AUC up to a false-positive rate of ${o.get("limit")}`;

const metric: Wording = {
  auc: () => "AUC",
  auprc: () => "average precision",
  brier: () => "Brier score",
  mcc: () => "Matthews correlation",
  pauc: partialAuc,
  pauc_mcclish: (o) => say`standardised ${partialAuc(o)} (McClish 1989)`,
  sensitivity: () => "sensitivity",
  specificity: () => "specificity",
};

export const parts: Readonly<Record<string, Wording>> = {
  fitness,
  model,
  metric,
  score: { f: () => "ANOVA F statistic", chi2: () => "chi-squared statistic" },
  genome: { subset: () => PLAIN_GENOME },
  selection: {
    roulette: () => "fitness-proportional selection",
    tournament: (o) => say`tournaments of ${o.get("size")}`,
  },
};
