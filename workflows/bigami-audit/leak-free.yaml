name: bigami-leak-free
description: >-
  BiGAMi with the split first: every later step learns from the training samples alone.
  The search has the paper's weighted fitness, and reports the last generation's winner.

params:
  cohort: null
  # Leave this unset for a cohort that has the axis `run` already.
  runs: null

matrix:
  transform: [relative, clr]

steps:
  parts: { use: split, data: $params.cohort, test: 0.167, repeat: $params.runs }
  varying: { use: filter, data: $parts }
  abundance: { use: transform, data: $varying, method: $matrix.transform, pseudocount: 0.5 }
  scaled: { use: scale, data: $abundance, method: minmax }
  top: { use: select.kbest, data: $scaled, score: chi2, k: 128 }
  chosen: { use: select.ga, data: $top, fitness: bigami, population: 250, generations: 10 }
  model: { use: train, data: $chosen, model: sgd }
  scores: { use: evaluate, model: $model, data: $parts }

outputs:
  scores: $scores
