name: pca-ga-small
description: >-
  A quick check of the study: the search against the exhaustive optimum on Turnbaugh's twins, and
  every table for one size on Qin's cohort.
seed: 1

steps:
  turnbaugh: { include: turnbaugh.yaml }
  optimum: { include: optimum.yaml, cohort: $turnbaugh, runs: 100 }
  qin: { include: qin.yaml }
  study: { include: study.yaml, cohort: $qin, sizes: [2], most_species: 2, runs: 3, draws: 1 }

outputs:
  optimum: $optimum
  table1: $study.table1
  auc: $study.auc

expect:
  - name: The search finds the optimum in 95% of runs
    table: $optimum
    column: frequency
    min: 0.95

  - name: By the searched AUC, searched components beat the first ones
    table: $study.auc
    column: searched_auc
    descending: { method: [searched, first] }
    keys: [basis]

  - name: Searched species predict cirrhosis in samples that the search never saw
    table: $study.leak_free
    where: { method: species }
    column: auc_mean
    min: 0.7
