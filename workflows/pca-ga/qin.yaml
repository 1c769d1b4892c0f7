name: pca-ga-qin
description: Liver cirrhosis and healthy controls (Qin et al. 2014), from MLRepo (Vangay et al. 2019).

steps:
  cohort:
    use: ingest
    table:
      url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/qin2014/taxatable.txt
      sha256: 38309fc403b59db6b156787aec638e11690a45c262b7c5141c96c921f689bc5d
    metadata:
      url: https://raw.githubusercontent.com/knights-lab/MLRepo/4bbfee98c911d861c40664e93fa1dee28bb415da/datasets/qin2014/task-healthy-cirrhosis.txt
      sha256: ee7c5a1aa67725513dd6c786b01f1623796e568e8164d51e7d59b9206769d4d3
    label: Var
    positive: Cirrhosis

outputs:
  cohort: $cohort
