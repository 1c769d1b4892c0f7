# Made the files beside it, on made-up data: two runs, the second with --set k=3.
name: stored
params: { k: 2 }
steps:
  cohort: { use: ingest, table: table.tsv, label: status, positive: case }
  parts: { use: split, data: $cohort, test: 0.25 }
  genera: { use: collapse, data: $parts, rank: genus }
  clr: { use: transform, data: $genera, method: clr }
  standard: { use: zscore, data: $clr }
  scaled: { use: scale, data: $standard, method: minmax }
  top: { use: select.kbest, data: $scaled, k: $params.k }
  logistic: { use: train, data: $top, model: logistic }
  sgd: { use: train, data: $top, model: sgd }
  forest: { use: train, data: $top, model: { use: forest, trees: 3 } }
  model: { cases: { kind: { logistic: $logistic, sgd: $sgd, forest: $forest } } }
  scores: { use: evaluate, model: $model, data: $parts }
outputs: { logistic: $logistic, sgd: $sgd, forest: $forest, scores: $scores.samples }
