name: bigami-selection
description: >-
  BiGAMi's search on a split of screened features, for other workflows to include.
  It picks its subset by the test samples, so its AUCs are not estimates for new samples.

params:
  parts: null

steps:
  search:
    use: select.ga
    data: $params.parts
    population: 250
    generations: 10
    fitness: { use: bigami, size_weight: 0, decimals: 3 }
    genome: { use: subset, drop: 0.75, drop_from: 3 }
    unique: true
  chosen:
    use: select.holdout
    data: $params.parts
    candidates: $search.candidates
    size_penalty: 0.004
    leak: the reported subset was picked by its score on the test samples
  model: { use: train, data: $chosen, model: sgd }
  scores: { use: evaluate, model: $model, data: $params.parts }

outputs:
  chosen: $chosen
  history: $search.history
  scores: $scores
