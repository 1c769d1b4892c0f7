name: bigami-kbest
description: >-
  Table 3's SelectKBest column: the k best features by chi-squared on all samples, for the k whose
  mean test AUC is highest.

params:
  data: null
  runs: 25

matrix:
  k: [4, 8, 12, 16, 20, 24, 28, 32]

steps:
  top:
    use: select.kbest
    data: $params.data
    score: chi2
    k: $matrix.k
    leak: features were filtered, scaled and screened on all samples, before the split
  parts: { use: split, data: $top, test: 0.167, repeat: $params.runs }
  model: { use: train, data: $parts, model: sgd }
  scores: { use: evaluate, model: $model, data: $parts }
  sweep: { use: summarize, results: $scores, over: [run] }
  summary:
    use: best
    results: $sweep
    over: [k]
    column: auc_mean
    leak: the reported k was picked by its score on the test samples

outputs:
  summary: $summary
  sweep: $sweep
