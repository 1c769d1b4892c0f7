name: bigami-mid-size
description: >-
  BiGAMi and GARS on the mid-size data of Chiesa et al. 2020: urine spectra with and without acute
  kidney injury (MetaboLights MTBLS24). The samples and their z-scores are those of that paper.

params:
  runs: 25

steps:
  cohort:
    use: ingest
    table:
      url: https://raw.githubusercontent.com/BioinfoMonzino/GARS_paper_Code/bff3dc6a016d30d1e883bc3d6aa054325c0a0bc0/mid_dimensional_dataset_binary/dataset.txt
      sha256: d1968f5c89725143674d482377d6a12295f812c7dc65924f6a6b30a6dcd58e86
    metadata:
      url: https://raw.githubusercontent.com/BioinfoMonzino/GARS_paper_Code/bff3dc6a016d30d1e883bc3d6aa054325c0a0bc0/mid_dimensional_dataset_binary/metadata.txt
      sha256: 8d2f813b89396d70099998ff12123aa4d6344a934589284e61fc81663c5e0a78
    label: class
    positive: AKI
    where: { stage: [AKI_0, AKI_1] }
    exclude: [s28, s33]
  spectra: { use: zscore, data: $cohort }

  # As in protocol.yaml, whose transforms take no negative value.
  scaled:
    use: scale
    data: $spectra
    method: minmax
    leak: &prepared features were scaled and screened on all samples, before the split
  top: { use: select.kbest, data: $scaled, score: chi2, k: 128, leak: *prepared }
  parts: { use: split, data: $top, test: 0.167, repeat: $params.runs }
  selection: { include: selection.yaml, parts: $parts }
  bigami: { use: summarize, results: $selection.scores, over: [run] }

  gars: { include: gars.yaml, data: $spectra }

  summary: { cases: { method: { bigami: $bigami, gars: $gars.summary } } }

outputs:
  summary: $summary
