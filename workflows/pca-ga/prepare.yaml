name: pca-ga-prepare
description: The species and the three sets of principal components of Zhang et al. 2019.

params:
  data: null
  leak: null

matrix:
  basis: { all: all, cases: positive, controls: negative }

steps:
  shares: { use: transform, data: $params.data, method: relative }
  named: { use: collapse, data: $shares, rank: species, unassigned: drop }
  # The paper drops a species that is zero in 80% of both classes, so exactly 20% present is too
  # few. That left it 37, and a cohort with more keeps as many.
  common:
    use: filter
    data: $named
    prevalence: 0.200001
    per_class: true
    top: 37
    leak: $params.leak
  species: { use: scale, data: $common, method: minmax, leak: $params.leak }
  components: { use: pca, data: $species, basis: $matrix.basis, leak: $params.leak }

outputs:
  species: $species
  components: $components
  variance: $components.variance
  loadings: $components.loadings
  scores: $components.scores
