name: bigami-protocol
description: >-
  The protocol of BiGAMi's released code, for other workflows to include.
  It leaks test samples in two ways, so its AUCs are not estimates for new samples.

params:
  cohort: null
  # Leave this unset for a cohort that has the axis `run` already.
  runs: null

matrix:
  transform: [relative, clr]

steps:
  varying:
    use: filter
    data: $params.cohort
    leak: &prepared features were filtered, scaled and screened on all samples, before the split
  abundance: { use: transform, data: $varying, method: $matrix.transform, pseudocount: 0.5 }
  scaled: { use: scale, data: $abundance, method: minmax, leak: *prepared }
  top: { use: select.kbest, data: $scaled, score: chi2, k: 128, leak: *prepared }

  # One sixth is held out. The other five are the folds of the fitness.
  parts: { use: split, data: $top, test: 0.167, repeat: $params.runs }
  selection: { include: selection.yaml, parts: $parts }

outputs:
  top: $top
  parts: $parts
  chosen: $selection.chosen
  history: $selection.history
  scores: $selection.scores
