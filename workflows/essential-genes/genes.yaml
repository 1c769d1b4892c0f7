name: yeast-genes
description: >-
  Yeast genes with 30 features, from four public files. The 31st, the essentiality index, reads
  labels, so it is learned after the split.

params:
  folds: 10
  # Seringhaus et al. 2006: sequence, localisation and conservation, with the label.
  sequence:
    url: https://raw.githubusercontent.com/ranikay/CSCI5622-CourseProject/18dc93f40212b18ca6bfdcb28b9f59877e4b4c86/data/cerevisiae_compiled_features.csv
    sha256: 516cb2c902b3bd03b252d13a7017808c6a5898512ebf2eaaa6c9ded07e0babe6
  # The Database of Interacting Proteins. This file and the next two come by way of CenProteo.
  interactions:
    url: https://raw.githubusercontent.com/Imiloin/CenProteo/a246b583d0c58b521d318d477db378c44f58075c/data/DIP_data.csv
    sha256: 0baefbb18b1eac81fac911c6533e4641bc8114ed6be42c255e284f4468f94990
  # Tu et al. 2005 (GSE3431).
  profiles:
    url: https://raw.githubusercontent.com/Imiloin/CenProteo/a246b583d0c58b521d318d477db378c44f58075c/data/filtered_GE_matrix.csv
    sha256: 0a759c322135acd8b31a5ee49c41e5e3cc5f075f7fa81a0ede397cbe96f78435
  # InParanoid 7: the number of organisms with an orthologue.
  retention:
    url: https://raw.githubusercontent.com/Imiloin/CenProteo/a246b583d0c58b521d318d477db378c44f58075c/data/I_score.csv
    sha256: 042f57f8e0aea879f6fe27ce41985c7860eb3c6deb66edf9aa9d8248b40d2a91

steps:
  topology: { use: network, edges: $params.interactions }
  activity:
    use: expression
    table: $params.profiles
    omit: [mean, std]
    floor: 0.01
    log2: true
  genes:
    use: join
    tables:
      - file: $params.sequence
      - $topology
      - $activity
      - { file: $params.retention, columns: [I_score] }
    metadata: $params.sequence
    label: SGD_ess
    positive: 1

  parts: { use: split, data: $genes, folds: $params.folds }
  indexed:
    use: neighbours
    data: $parts
    edges: $params.interactions
    name: essentiality_index
  scaled: { use: scale, data: $indexed, method: minmax }

outputs:
  genes: $genes
  counts: $genes.counts
  topology: $topology
  folds: $scaled
