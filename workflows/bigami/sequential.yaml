name: bigami-sequential
description: >-
  Table 3's SFS column: forward selection of 1 to 32 features by 5-fold AUC. The paper reports each
  run's "best performing" subset, which is read here as it is in BiGAMi's code: best on the test samples.

params:
  parts: null

steps:
  search:
    use: select.sequential
    data: $params.parts
    fitness: { use: cv, model: sgd }
    max_size: 32
  chosen:
    use: select.holdout
    data: $params.parts
    candidates: $search.candidates
    leak: the reported subset was picked by its score on the test samples
  model: { use: train, data: $chosen, model: sgd }
  scores: { use: evaluate, model: $model, data: $params.parts }
  summary: { use: summarize, results: $scores, over: [run] }

  # The other reading: the size with the best cross-validated AUC.
  model_by_cv: { use: train, data: $search, model: sgd }
  scores_by_cv: { use: evaluate, model: $model_by_cv, data: $params.parts }
  summary_by_cv: { use: summarize, results: $scores_by_cv, over: [run] }

outputs:
  summary: $summary
  summary_by_cv: $summary_by_cv
