name: default-search-untuned
description: >-
  The default search against lasso on three cohorts that played no part in choosing its defaults:
  type 2 diabetes (Karlsson et al. 2013 and Qin et al. 2012, from MLRepo) and colorectal cancer
  against no neoplasm (Zeller et al. 2014, from SIAMCAT).

params:
  runs: 100

matrix:
  cohort:
    karlsson:
      table:
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/karlsson/taxatable.txt
        sha256: a360289cdd4f070dcee591713a13629ddefab4042e75d10e466c6e7e42e2bf44
      metadata:
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/karlsson/task-normal-diabetes.txt
        sha256: b13ee067b36d6aa373a9e2657e5fa6176ee3f4ad8a3a9264466ef8d81480cb88
      label: Var
      positive: T2D
      negative: NGT
    qin2012:
      table:
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/qin2012/taxatable.txt
        sha256: e4d234dfc7a8e4362a54c59cb942001acd2282378cd767f21ab5a28e5075e41b
      metadata:
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/qin2012/task-healthy-diabetes.txt
        sha256: acb6460fdc1c0c2c5a7d6b142bafefe29533a4fe914d108886ca299120ae7c6a
      label: Var
      positive: "Y"
      negative: "N"
    zeller:
      table:
        url: https://raw.githubusercontent.com/zellerlab/siamcat/6fcb862126985515560c663df6fb187bf1bd3d9c/inst/extdata/feat_crc_zeller_msb_mocat_specI.tsv
        sha256: 685f5522397352b0e49779902833c9b1578c95ae5b0bfc0a370397f43bad63b7
      metadata:
        url: https://raw.githubusercontent.com/zellerlab/siamcat/6fcb862126985515560c663df6fb187bf1bd3d9c/inst/extdata/num_metadata_crc_zeller_msb_mocat_specI.tsv
        sha256: 436d94b1c9eeb48fe9aaec3c0e757f59301c792aad5d46220b1e9b9634dfd3eb
      label: diagnosis
      positive: "5"
      negative: "0"

steps:
  cohort:
    use: ingest
    table: $matrix.cohort.table
    metadata: $matrix.cohort.metadata
    label: $matrix.cohort.label
    positive: $matrix.cohort.positive
    negative: $matrix.cohort.negative
  methods: { include: methods.yaml, cohort: $cohort, runs: $params.runs }

outputs:
  summary: $methods.summary
  differences: $methods.differences
