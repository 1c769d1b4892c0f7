name: bigami-cohorts
description: >-
  The seven cohort tables of Leske et al. 2022, from MLRepo (Vangay et al. 2019).
  Task I is tumour against healthy tissue (Kostic et al. 2012), II is the Nugent category and
  III is ethnicity (Ravel et al. 2011), and IV is cirrhosis (Qin et al. 2014).

matrix:
  cohort:
    I-gg97:
      table:
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/kostic/gg/otutable.txt
        sha256: 593f12fca57a6a1aa9ed85e11bb072b1f55ba1c2ec044aaa9421012ae525bb2c
      metadata: &colorectal
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/kostic/task.txt
        sha256: 0260081e4fdd17e1c577dfb21bb1dba2fe2bfb224941452a68c9560036ff6aee
      taxonomy: &greengenes
        url: https://raw.githubusercontent.com/biocore/qiime-default-reference/105a5cbde1ae93c1617458799e3a7711d54adf9f/qiime_default_reference/gg_13_8_otus/taxonomy/97_otu_taxonomy.txt.gz
        sha256: c5a3666efd15a55ac65ec97849f91554ff6df1df428e3262b68be49376dca545
      positive: Tumor
      group: ControlVar
    I-refseq:
      table:
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/kostic/refseq/otutable.txt
        sha256: 1acbd1b035687214a9957f5e9b5d0b3d81ebcb192ae4ecae065f01f60c1ac26b
      metadata: *colorectal
      taxonomy: null
      positive: Tumor
      group: ControlVar
    II-gg97:
      table: &ravel-gg97
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/ravel/gg/otutable.txt
        sha256: cf85762931b5198e9378a761e11c50035da42d6e609c0594304e2435a55a7500
      metadata: &nugent
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/ravel/task-nugent-category.txt
        sha256: f93074802ba057ede370df9fea2eef25596218f8e247b910a90db9cc96567e0e
      taxonomy: *greengenes
      positive: high
      group: null
    II-refseq:
      table: &ravel-refseq
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/ravel/refseq/otutable.txt
        sha256: 3aed881d4fff988d406b0336960d6ef68bcab627e855fe4cf3e083477900f91e
      metadata: *nugent
      taxonomy: null
      positive: high
      group: null
    III-gg97:
      table: *ravel-gg97
      metadata: &ethnicity
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/ravel/task-white-black.txt
        sha256: 222f24df95f5898239844fe21706ef5d729268dafe05034c6797ee1247c3b4ef
      taxonomy: *greengenes
      positive: Black
      group: null
    III-refseq:
      table: *ravel-refseq
      metadata: *ethnicity
      taxonomy: null
      positive: Black
      group: null
    IV-refseq:
      table:
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/qin2014/otutable.txt
        sha256: 3900b2c5c97922eabda1ca87f9e0bd14274be1855511adc093bdbf110d2f811d
      metadata:
        url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/qin2014/task-healthy-cirrhosis.txt
        sha256: ee7c5a1aa67725513dd6c786b01f1623796e568e8164d51e7d59b9206769d4d3
      taxonomy: null
      positive: Cirrhosis
      group: null

steps:
  cohort:
    use: ingest
    table: $matrix.cohort.table
    metadata: $matrix.cohort.metadata
    taxonomy: $matrix.cohort.taxonomy
    label: Var
    positive: $matrix.cohort.positive
    group: $matrix.cohort.group

outputs:
  cohort: $cohort
