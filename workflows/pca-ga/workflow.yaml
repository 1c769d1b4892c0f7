name: pca-ga
description: >-
  The method of Zhang et al. 2019, a genetic search over principal components, on two public cohorts
  that stand in for the paper's own.
seed: 1

params:
  sizes: [1, 2, 3, 4, 5, 6]
  runs: 100
  draws: 2

steps:
  turnbaugh: { include: turnbaugh.yaml }
  qin: { include: qin.yaml }
  cohort: { cases: { cohort: { turnbaugh: $turnbaugh, qin: $qin } } }
  study:
    include: study.yaml
    cohort: $cohort
    sizes: $params.sizes
    runs: $params.runs
    draws: $params.draws

outputs:
  table1: $study.table1
  table2: $study.table2
  table3: $study.table3
  figure2: $study.figure2
  figure3: $study.figure3
  auc: $study.auc
  leak_free: $study.leak_free
  differences: $study.differences
  scores: $study.scores
  leak_free_roc: $study.leak_free_roc
  taxa: $study.taxa
  subsets: $study.subsets
  variance: $study.variance
  loadings: $study.loadings
  component_scores: $study.component_scores
