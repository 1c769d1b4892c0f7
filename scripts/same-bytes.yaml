description: Every kind of arithmetic on a small simulated cohort, for same-bytes.ts to compare.

matrix:
  model:
    evolved: { use: evolved, metric: pauc, population: 20, generations: 20 }
    forest: { use: forest, trees: 20 }
    lasso: lasso
    logistic: logistic
    perceptron: { use: perceptron, epochs: 30 }
    polynomial: { use: svm, kernel: polynomial }
    radial: svm
    ridge: ridge
    sgd: sgd
  fitness: [explained, cv, bigami, silhouette]

steps:
  cohort: { use: simulate, samples: 60, features: 40 }
  parts: { use: split, data: $cohort, repeat: 3 }
  clr: { use: transform, data: $parts, method: clr }
  scaled: { use: scale, data: $clr, method: zscore }
  pca: { use: pca, data: $scaled, components: 8 }

  models: { use: train, data: $pca, model: $matrix.model }
  scores:
    { use: evaluate, model: $models, data: $parts, metrics: [auprc, mcc, pauc], bootstrap: 100 }
  summary: { use: summarize, results: $scores, over: [run] }
  differences: { use: compare, results: $scores, over: [run, model], by: model, against: ridge }

  chosen:
    { use: select.ga, data: $scaled, fitness: $matrix.fitness, population: 20, generations: 3 }
  stability: { use: stability, selections: $chosen, data: $cohort, over: [run] }
  forward: { use: select.sequential, data: $scaled, size: 3 }
  final: { use: train, data: $forward }
  confounding: { use: confounding, model: $final, data: $parts }

outputs:
  summary: $summary
  differences: $differences
  samples: $scores.samples
  variance: $pca.variance
  stability: $stability.index
  confounding: $confounding
  final: $final
