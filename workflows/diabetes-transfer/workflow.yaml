name: diabetes-transfer
description: >-
  Does a gut signature of type 2 diabetes carry from one study to another? The cohorts are those of
  Karlsson et al. 2013 and Qin et al. 2012, from MLRepo (Vangay et al. 2019).

params:
  runs: 25

matrix:
  left_out: [karlsson, qin]

steps:
  karlsson:
    use: ingest
    table:
      url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/karlsson/taxatable.txt
      sha256: a360289cdd4f070dcee591713a13629ddefab4042e75d10e466c6e7e42e2bf44
    metadata:
      url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/karlsson/task-normal-diabetes.txt
      sha256: b13ee067b36d6aa373a9e2657e5fa6176ee3f4ad8a3a9264466ef8d81480cb88
    label: Var
    positive: T2D
  qin:
    use: ingest
    table:
      url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/qin2012/taxatable.txt
      sha256: e4d234dfc7a8e4362a54c59cb942001acd2282378cd767f21ab5a28e5075e41b
    metadata:
      url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/qin2012/task-healthy-diabetes.txt
      sha256: acb6460fdc1c0c2c5a7d6b142bafefe29533a4fe914d108886ca299120ae7c6a
    label: Var
    positive: "Y"

  # Each study on its own splits: what a paper on that study would report.
  cohort: { cases: { trained_on: { karlsson: $karlsson, qin: $qin } } }
  own_parts: { use: split, data: $cohort, test: 0.2, repeat: $params.runs }
  own_models: { include: methods.yaml, data: $own_parts }
  own_scores: { use: evaluate, model: $own_models, data: $own_parts }
  within: { use: summarize, results: $own_scores, over: [run] }

  # A model of all of one study, frozen, on the other as an outside cohort.
  other: { cases: { trained_on: { karlsson: $qin, qin: $karlsson } } }
  final_models: { include: methods.yaml, data: $cohort }
  outside: { use: evaluate, model: $final_models, data: $other, metrics: [brier] }

  # Both as one table, leaving one study out.
  both: { use: merge, studies: { karlsson: $karlsson, qin: $qin } }
  by_study: { use: split, data: $both, test: { study: $matrix.left_out } }
  other_models: { include: methods.yaml, data: $by_study }
  left_out: { use: evaluate, model: $other_models, data: $by_study, bootstrap: 2000 }

  # Both as one table, training on part of each.
  parts: { use: split, data: $both, test: 0.2, repeat: $params.runs }
  models: { include: methods.yaml, data: $parts }
  scores: { use: evaluate, model: $models, data: $parts }
  pooled: { use: summarize, results: $scores.strata, over: [run] }
  checks: { use: confounding, model: $models, data: $parts }
  confounding: { use: summarize, results: $checks, over: [run] }

outputs:
  within: $within
  outside: $outside
  outside_intervals: $outside.intervals
  calibration: $outside.calibration
  left_out: $left_out.intervals
  pooled: $pooled
  confounding: $confounding
