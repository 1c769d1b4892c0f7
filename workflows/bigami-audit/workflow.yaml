name: bigami-audit
description: >-
  How much of BiGAMi's published AUC comes from leaks? Each of the 14 inputs goes through the
  published protocol and a leak-free one, with real labels and with labels shuffled in each run.
seed: 1

params:
  runs: 4

steps:
  cohort: { include: ../bigami/cohorts.yaml }
  shuffled: { use: shuffle, data: $cohort, repeat: $params.runs }

  published_real: { include: ../bigami/protocol.yaml, cohort: $cohort, runs: $params.runs }
  published_shuffled: { include: ../bigami/protocol.yaml, cohort: $shuffled }
  leak_free_real: { include: leak-free.yaml, cohort: $cohort, runs: $params.runs }
  leak_free_shuffled: { include: leak-free.yaml, cohort: $shuffled }

  real:
    cases:
      protocol: { published: $published_real.scores, leak-free: $leak_free_real }
  noise:
    cases:
      protocol: { published: $published_shuffled.scores, leak-free: $leak_free_shuffled }
  scores:
    cases:
      labels: { real: $real, shuffled: $noise }

  summary: { use: summarize, results: $scores, over: [run] }
  overall: { use: summarize, results: $scores, over: [cohort, transform, run] }

outputs:
  scores: $scores
  summary: $summary
  overall: $overall

expect:
  - name: Without leaks, shuffled labels score as chance does
    table: $overall
    where: { protocol: leak-free, labels: shuffled }
    column: auc_mean
    min: 0.45
    max: 0.55

  - name: The published protocol scores well on shuffled labels
    table: $overall
    where: { protocol: published, labels: shuffled }
    column: auc_mean
    min: 0.6

  - name: The published protocol scores higher than the leak-free one
    table: $overall
    column: auc_mean
    descending: { protocol: [published, leak-free] }

  - name: Without leaks, real labels beat shuffled ones
    table: $overall
    where: { protocol: leak-free }
    column: auc_mean
    descending: { labels: [real, shuffled] }
