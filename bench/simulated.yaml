name: default-search-simulated
description: >-
  The default search where the truth is known: what it recovers of five planted taxa, and how often
  its permutation test rejects in cohorts that have no signal.

params:
  planted: 100
  empty: 200

matrix:
  # Samples per subject.
  replicates: [1, 3]

steps:
  cohort:
    {
      use: simulate,
      samples: 120,
      features: 300,
      biomarkers: 5,
      repeat: { cohort: $params.planted },
    }
  clr: { use: transform, data: $cohort, method: clr }
  found: { use: select.ga, data: $clr }

  noise:
    use: simulate
    samples: 60
    features: 60
    biomarkers: 0
    depth: 2000
    replicates: $matrix.replicates
    repeat: { cohort: $params.empty }
  logs: { use: transform, data: $noise, method: clr }
  parts: { use: split, data: $logs }
  chosen: { use: select.ga, data: $parts, population: 20, generations: 2 }
  model: { use: train, data: $chosen }
  scores: { use: evaluate, model: $model, data: $parts }

  shuffled: { use: shuffle, data: $logs, repeat: { permutation: 19 } }
  null_parts: { use: split, data: $shuffled }
  null_chosen: { use: select.ga, data: $null_parts, population: 20, generations: 2 }
  null_model: { use: train, data: $null_chosen }
  null_scores: { use: evaluate, model: $null_model, data: $null_parts }
  test: { use: permutation, observed: $scores, permuted: $null_scores, over: [permutation] }

outputs:
  planted: $cohort.planted
  found: $found.features
  tests: $test
