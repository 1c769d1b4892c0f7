/** The works that definitions and the methods text cite, by the words in which they are cited. */

export interface Reference {
  readonly authors: string;
  readonly title: string;
  /** Journal, volume and pages, or the publisher. */
  readonly source: string;
  readonly doi?: string;
}

export interface Citation extends Reference {
  /** As in "Leske et al. 2022". */
  readonly key: string;
}

export const bibliography: Readonly<Record<string, Reference>> = {
  "Aitchison 1982": {
    authors: "Aitchison J",
    title: "The statistical analysis of compositional data",
    source: "Journal of the Royal Statistical Society, Series B 44(2):139–160",
    doi: "10.1111/j.2517-6161.1982.tb01195.x",
  },
  "Brandes 2001": {
    authors: "Brandes U",
    title: "A faster algorithm for betweenness centrality",
    source: "Journal of Mathematical Sociology 25(2):163–177",
    doi: "10.1080/0022250X.2001.9990249",
  },
  "Breiman 2001": {
    authors: "Breiman L",
    title: "Random forests",
    source: "Machine Learning 45(1):5–32",
    doi: "10.1023/A:1010933404324",
  },
  "Chiesa et al. 2020": {
    authors: "Chiesa M, Maioli G, Colombo GI, Piacentini L",
    title:
      "GARS: genetic algorithm for the identification of a robust subset of features in " +
      "high-dimensional datasets",
    source: "BMC Bioinformatics 21:54",
  },
  "Eshelman and Schaffer 1993": {
    authors: "Eshelman LJ, Schaffer JD",
    title: "Real-coded genetic algorithms and interval-schemata",
    source: "Foundations of Genetic Algorithms 2:187–202",
    doi: "10.1016/B978-0-08-094832-4.50018-0",
  },
  "Fan et al. 2005": {
    authors: "Fan RE, Chen PH, Lin CJ",
    title:
      "Working set selection using second order information for training support vector machines",
    source: "Journal of Machine Learning Research 6:1889–1918",
  },
  "Friedman et al. 2010": {
    authors: "Friedman J, Hastie T, Tibshirani R",
    title: "Regularization paths for generalized linear models via coordinate descent",
    source: "Journal of Statistical Software 33(1):1–22",
    doi: "10.18637/jss.v033.i01",
  },
  "Holland 1992": {
    authors: "Holland JH",
    title: "Adaptation in natural and artificial systems",
    source: "MIT Press, Cambridge, MA",
  },
  "Hwang et al. 2013": {
    authors: "Hwang KB, Ha BY, Ju S, Kim S",
    title: "Partial AUC maximization for essential gene prediction using genetic algorithms",
    source: "BMB Reports 46(1):41–46",
    doi: "10.5483/BMBRep.2013.46.1.159",
  },
  "Leske et al. 2022": {
    authors: "Leske M, Bottacini F, Afli H, Andrade BGN",
    title:
      "BiGAMi: bi-objective genetic algorithm fitness function for feature selection on " +
      "microbiome datasets",
    source: "Methods and Protocols 5(3):42",
    doi: "10.3390/mps5030042",
  },
  "McClish 1989": {
    authors: "McClish DK",
    title: "Analyzing a portion of the ROC curve",
    source: "Medical Decision Making 9(3):190–195",
    doi: "10.1177/0272989X8900900307",
  },
  "Nadeau and Bengio 2003": {
    authors: "Nadeau C, Bengio Y",
    title: "Inference for the generalization error",
    source: "Machine Learning 52(3):239–281",
    doi: "10.1023/A:1024068626366",
  },
  "Nogueira et al. 2018": {
    authors: "Nogueira S, Sechidis K, Brown G",
    title: "On the stability of feature selection algorithms",
    source: "Journal of Machine Learning Research 18(174):1–54",
  },
  "Ojala and Garriga 2010": {
    authors: "Ojala M, Garriga GC",
    title: "Permutation tests for studying classifier performance",
    source: "Journal of Machine Learning Research 11:1833–1863",
  },
  "Pearson 1901": {
    authors: "Pearson K",
    title: "On lines and planes of closest fit to systems of points in space",
    source: "Philosophical Magazine 2(11):559–572",
    doi: "10.1080/14786440109462720",
  },
  "Phipson and Smyth 2010": {
    authors: "Phipson B, Smyth GK",
    title: "Permutation p-values should never be zero",
    source: "Statistical Applications in Genetics and Molecular Biology 9(1):39",
    doi: "10.2202/1544-6115.1585",
  },
  "Platt 1998": {
    authors: "Platt JC",
    title: "Sequential minimal optimization: a fast algorithm for training support vector machines",
    source: "Microsoft Research, technical report MSR-TR-98-14",
  },
  "Rumelhart et al. 1986": {
    authors: "Rumelhart DE, Hinton GE, Williams RJ",
    title: "Learning representations by back-propagating errors",
    source: "Nature 323:533–536",
    doi: "10.1038/323533a0",
  },
  "Tibshirani 1996": {
    authors: "Tibshirani R",
    title: "Regression shrinkage and selection via the lasso",
    source: "Journal of the Royal Statistical Society, Series B 58(1):267–288",
    doi: "10.1111/j.2517-6161.1996.tb02080.x",
  },
  "Tsuruoka et al. 2009": {
    authors: "Tsuruoka Y, Tsujii J, Ananiadou S",
    title:
      "Stochastic gradient descent training for L1-regularized log-linear models with " +
      "cumulative penalty",
    source: "Proceedings of ACL-IJCNLP, 477–485",
  },
  "Wasserman and Faust 1994": {
    authors: "Wasserman S, Faust K",
    title: "Social network analysis: methods and applications",
    source: "Cambridge University Press",
  },
  "Youden 1950": {
    authors: "Youden WJ",
    title: "Index for rating diagnostic tests",
    source: "Cancer 3(1):32–35",
  },
  "Zhang et al. 2019": {
    authors: "Zhang P, West NP, Chen PY, Thang MWC, Price G, Cripps AW, Cox AJ",
    title:
      "Selection of microbial biomarkers with genetic algorithm and principal component analysis",
    source: "BMC Bioinformatics",
    doi: "10.1186/s12859-019-3001-4",
  },
};

const SURNAME = "[A-Z][A-Za-zÀ-ÿ-]+";
const CITATION = new RegExp(
  String.raw`${SURNAME}(?: et al\.| and ${SURNAME})? (?:1[89]|20)\d\d(?=[);])`,
  "g",
);

/** What a text cites in brackets, as in "(Breiman 2001; Leske et al. 2022)". */
export function keysIn(text: string): string[] {
  return [...new Set(text.match(CITATION))];
}

/** The known works that a text cites, in alphabetical order. */
export function citationsIn(text: string): Citation[] {
  const keys = keysIn(text).filter((key) => Object.hasOwn(bibliography, key));
  return keys.toSorted().map((key) => ({ key, ...bibliography[key]! }));
}

export function formatCitation({ key, authors, title, source }: Citation): string {
  return `${authors} (${key.slice(-4)}). ${title}. ${source}.`;
}

export const linkOf = (doi: string) => `https://doi.org/${doi}`;
