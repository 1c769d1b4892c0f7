# Made the model files and scores beside it, on made-up data.
name: stored
steps:
  cohort: { use: ingest, table: ../v1/table.tsv, label: status, positive: case }
  parts: { use: split, data: $cohort, test: 0.25 }
  genera: { use: collapse, data: $parts, rank: genus }
  clr: { use: transform, data: $genera, method: clr, pseudocount: 1 }
  ridge: { use: train, data: $clr, model: ridge }
  lasso: { use: train, data: $clr, model: { use: lasso, penalty: 0.1 } }
  forest: { use: train, data: $clr, model: { use: forest, trees: 3 } }
  model: { cases: { kind: { ridge: $ridge, lasso: $lasso, forest: $forest } } }
  scores: { use: evaluate, model: $model, data: $parts }
outputs: { ridge: $ridge, lasso: $lasso, forest: $forest, scores: $scores.samples }
