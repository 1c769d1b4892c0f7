name: default-search
description: >-
  The default search against lasso, leak-free, on the seven cohort tables of BiGAMi.
  Its defaults were chosen on these tables.

params:
  runs: 100

steps:
  cohort: { include: ../bigami/cohorts.yaml }
  methods: { include: methods.yaml, cohort: $cohort, runs: $params.runs }
  means:
    use: columns
    table: $methods.summary
    keep: []
    add: { auc: { column: auc_mean }, features: { column: features_mean } }
  overall: { use: summarize, results: $means, over: [cohort] }
  gap: { use: compare, results: $means, over: [cohort, method], against: lasso, metrics: auc }

outputs:
  summary: $methods.summary
  differences: $methods.differences
  overall: $overall
  gap: $gap

expect:
  - {
      name: The search keeps its mean AUC,
      table: $overall,
      where: { method: ga },
      column: auc_mean,
      min: 0.835,
    }
  - {
      name: It uses at most 10 features,
      table: $overall,
      where: { method: ga },
      column: features_mean,
      max: 10,
    }
  - { name: It is no more than 0.01 behind the lasso, table: $gap, column: difference, min: -0.01 }
