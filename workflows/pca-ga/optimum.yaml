name: pca-ga-optimum
description: >-
  A test of the search, for other workflows to include. Subsets of up to three components are few
  enough to rate them all, so it is known how often the genetic algorithm finds the best one.

params:
  cohort: null
  runs: 100
  fitness:
    use: cv
    model: { use: logistic, ridge: 0 }
    metric: auc
    folds: 5
    repeats: 10
    redraw: false
    pooled: false
    size_penalty: 0

matrix:
  size: [1, 2, 3]

steps:
  paper: { include: prepare.yaml, data: $params.cohort }
  runs:
    include: search.yaml
    data: $paper.components
    size: $matrix.size
    runs: $params.runs
    fitness: $params.fitness
  best:
    use: select.exhaustive
    data: $paper.components
    size: $matrix.size
    fitness: $params.fitness
  found:
    use: agreement
    data: $paper.components
    selections: $runs.features
    reference: $best.features
    over: [run]

outputs:
  found: $found
