name: demo
description: A simulated cohort with five planted biomarkers. Nothing here is real data.
seed: 1

params:
  runs: 25

steps:
  cohort: { use: simulate, samples: 160, features: 400, biomarkers: 5 }
  abundance: { use: transform, data: $cohort, method: clr }

  # Everything after the split learns from the training samples alone.
  parts: { use: split, data: $abundance, test: 0.2, repeat: $params.runs }
  chosen: { use: select.ga, data: $parts }
  model: { use: train, data: $chosen }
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
