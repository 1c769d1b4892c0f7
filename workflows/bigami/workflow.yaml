name: bigami
description: >-
  Leske et al. 2022: Table 3, Figures 5 and 6, section 3.2 and the comparison on GARS's data. The
  protocols leak test samples, so these AUCs are not estimates for new samples.
seed: 1

params:
  runs: 25

steps:
  search: { include: search.yaml, runs: $params.runs }

  # These are the tasks behind `search` again, for their prepared inputs. Each is computed once.
  cohort: { include: cohorts.yaml }
  bigami: { include: protocol.yaml, cohort: $cohort, runs: $params.runs }

  sgd_model: { use: train, data: $bigami.parts, model: sgd }
  sgd_scores: { use: evaluate, model: $sgd_model, data: $bigami.parts }
  sgd: { use: summarize, results: $sgd_scores, over: [run] }
  sfs: { include: sequential.yaml, parts: $bigami.parts }
  kbest: { include: kbest.yaml, data: $bigami.top, runs: $params.runs }
  gars: { include: gars.yaml, data: $bigami.top }

  table3:
    cases:
      method:
        sgd: $sgd
        sfs: $sfs.summary
        kbest: $kbest.summary
        gars: $gars.pooled
        bigami: $search.summary
  baselines:
    use: quote
    published: published/table3.tsv
    source: MLRepo (Vangay et al. 2019), by way of Leske et al. 2022
    where: { method: baseline }
    keys: [cohort, transform]
    figures: [auc]

  # With this rounding, the published Table 3 gives the published counts.
  figure5:
    use: wins
    results: $table3
    over: [cohort, transform, method]
    of: bigami
    against: [sfs, kbest, gars]
    keys: [cohort, transform]
    score: { column: auc_mean, decimals: 2 }
    size: { column: features_mean, decimals: 0 }
  figure6: { use: incidence, data: $bigami.chosen, among: $bigami.top, over: [run] }

  mid_size: { include: mid-size.yaml, runs: $params.runs }

outputs:
  table3: $table3
  baselines: $baselines
  sfs_by_cv: $sfs.summary_by_cv
  kbest_sweep: $kbest.sweep
  gars_by_fold: $gars.summary
  figure5: $figure5
  figure5_total: $figure5.total
  figure6: $figure6
  taxa: $search.taxa
  shares: $search.shares
  mid_size: $mid_size
