name: demo
description: A simulated cohort with five planted biomarkers. Nothing here is real data.
seed: 1

params:
  runs: 25

steps:
  cohort: { use: simulate, samples: 160, features: 400, biomarkers: 5 }

  # Everything after the split learns from the training samples alone.
  parts: { use: split, data: $cohort, test: 0.2, repeat: $params.runs }
  abundance: { use: transform, data: $parts, method: clr }
  scaled: { use: scale, data: $abundance, method: minmax }
  top: { use: select.kbest, data: $scaled, score: f, k: 64 }
  chosen: { use: select.ga, data: $top, fitness: bigami }
  model: { use: train, data: $chosen, model: logistic }
  scores: { use: evaluate, model: $model, data: $parts }

  summary: { use: summarize, results: $scores, over: [run] }
  taxa: { use: annotate, data: $chosen, weights: $model.weights, over: [run], top: 8 }

outputs:
  scores: $scores
  planted: $cohort.planted
  summary: $summary
  taxa: $taxa
  # The report draws ROC curves, a heatmap, the taxa by rank and the search's progress from these.
  samples: $scores.samples
  selected: $chosen.features
  shares: $taxa.shares
  search: $chosen.history

expect:
  - { table: $summary, column: auc_mean, min: 0.7 }
