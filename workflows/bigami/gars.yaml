name: bigami-gars
description: >-
  GARS by the protocol of Chiesa et al. 2020. In each of five folds it searches once for each size
  from 5 to 20, keeps the fittest subset, and scores a random forest on it.

params:
  data: null

matrix:
  size: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]

steps:
  folds: { use: split, data: $params.data, folds: 5 }
  search:
    use: select.ga
    data: $folds
    fitness: silhouette
    size: $matrix.size
    population: 100
    generations: 100
    genome: { use: subset, rate: 0.1 }
    mutation: 1
    selection: roulette
    elite: 2
    elite_breeds: false
  chosen:
    use: select.fittest
    data: $folds
    candidates: $search.candidates
    over: [size]
    decimals: 2
  model: { use: train, data: $chosen, model: { use: forest, trees: 1000 } }
  scores: { use: evaluate, model: $model, data: $folds }
  summary: { use: summarize, results: $scores, over: [fold] }

  # Table 3's sizes are above 20, so they are read as counting every feature that any fold chose.
  union:
    use: select.consensus
    data: $params.data
    selections: $chosen.features
    over: [fold]
    share: 0.2
  union_size: { use: summarize, results: $union.features, by: [] }
  pooled:
    use: columns
    table: $summary
    keep: [n, auc_mean, auc_sd]
    add: { features_mean: { from: $union_size, column: n } }

outputs:
  summary: $summary
  pooled: $pooled
