name: pca-ga-turnbaugh
description: >-
  Obese and lean twins (Turnbaugh et al. 2009), from MLRepo (Vangay et al. 2019),
  with the taxonomy of Greengenes 13_8 (McDonald et al. 2012).

steps:
  cohort:
    use: ingest
    table:
      url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/turnbaugh/gg/otutable.txt
      sha256: 6263852607b0482e9612dc57eca86a820b0cc34ae65d52444bf25bc28f5f3f49
    metadata:
      url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/turnbaugh/task-obese-lean-all.txt
      sha256: 983d104bff979ae1bc4624d4bc0c8bd85f2db5867e6bbf14b86576290fd92b16
    taxonomy:
      url: https://raw.githubusercontent.com/biocore/qiime-default-reference/105a5cbde1ae93c1617458799e3a7711d54adf9f/qiime_default_reference/gg_13_8_otus/taxonomy/97_otu_taxonomy.txt.gz
      sha256: c5a3666efd15a55ac65ec97849f91554ff6df1df428e3262b68be49376dca545
    label: Var
    positive: Obese
    # The family.
    group: ControlVar

outputs:
  cohort: $cohort
