name: partial-auc
description: >-
  The method of Hwang et al. 2013, for any scaled dataset that is split into folds. `methods` maps
  names to models.

params:
  data: null
  methods: null
  trials: 50

matrix:
  method: $params.methods

steps:
  trials:
    use: select.sequential
    data: $params.data
    direction: backward
    fitness:
      use: cv
      # Weka's default penalty, which is next to none.
      model: { use: logistic, ridge: 2e-8 }
      metric: auc
      folds: 3
      repeats: 1
      pooled: true
      redraw: true
      size_penalty: 0
    repeat: { trial: $params.trials }
  selected: { use: tally, data: $trials, among: $params.data, over: [fold, trial], by: fold }

  fs80:
    use: select.consensus
    data: $params.data
    selections: $trials.features
    over: [trial]
    share: 0.8
  fs90:
    use: select.consensus
    data: $params.data
    selections: $trials.features
    over: [trial]
    share: 0.9
  sets: { cases: { set: { entire: $params.data, fs80: $fs80, fs90: $fs90 } } }

  model: { use: train, data: $sets, model: $matrix.method }
  scores:
    use: evaluate
    model: $model
    data: $params.data
    metrics: &partial [{ use: pauc, limit: 0.05 }, { use: pauc, limit: 0.1 }]
  fits: { use: resubstitute, model: $model, data: $sets, metrics: *partial }

outputs:
  selected: $selected
  scores: $scores
  samples: $scores.samples
  fits: $fits
