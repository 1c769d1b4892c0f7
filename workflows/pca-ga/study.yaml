name: pca-ga-study
description: >-
  The tables and figures of Zhang et al. 2019 for any cohort with species, and beside them the AUCs
  of the same searches on samples that they never saw.

params:
  cohort: null
  sizes: [1, 2, 3, 4, 5, 6]
  # For Table 3 and Figure 3.
  most_species: 6
  runs: 100
  # How many times the five outer folds are drawn.
  draws: 2
  # The paper names no penalty.
  model: &model { use: logistic, ridge: 0 }
  fitness:
    use: cv
    model: *model
    metric: auc
    folds: 5
    repeats: 10
    redraw: false
    pooled: false
    size_penalty: 0

matrix:
  size: $params.sizes

steps:
  # As in the paper, every sample takes part in the search.
  paper:
    include: prepare.yaml
    data: $params.cohort
    leak: &leak features were prepared and chosen on the samples that score them
  component_runs:
    include: search.yaml
    data: $paper.components
    size: $matrix.size
    runs: $params.runs
    fitness: $params.fitness
    leak: *leak
  species_runs:
    include: search.yaml
    data: $paper.species
    max_size: $params.most_species
    runs: $params.runs
    fitness: $params.fitness
    leak: *leak
  components:
    use: select.commonest
    data: $paper.components
    selections: $component_runs.features
    over: [run]
    fitness: $params.fitness
    leak: *leak
  species:
    use: select.commonest
    data: $paper.species
    selections: $species_runs.features
    over: [run]
    fitness: $params.fitness
    leak: *leak
  first: { use: select.first, data: $paper.components, k: $matrix.size, leak: *leak }
  first_rating: { use: rate, data: $first, fitness: $params.fitness }

  model: { use: train, data: $components, model: $params.model }
  traced: { use: trace, data: $components, weights: $model.weights, heaviest: 5 }
  table1:
    use: columns
    table: $components.winner
    keep: [runs]
    add:
      components: { from: $traced.terms, column: terms }
      searched_auc: { column: fitness }

  roc_features: { cases: { method: { searched: $components, first: $first } } }
  roc_parts: { use: split, data: $roc_features, folds: 5 }
  roc_model: { use: train, data: $roc_parts, model: $params.model }
  roc: { use: evaluate, model: $roc_model, data: $roc_parts }

  figure3: { use: annotate, data: $species_runs.data, over: [run], top: 10 }

  # Without the leak: each outer fold has its own preparation, and one search.
  parts: { use: split, data: $params.cohort, folds: 5, repeat: { draw: $params.draws } }
  nested: { include: prepare.yaml, data: $parts }
  nested_components:
    include: search.yaml
    data: $nested.components
    size: $matrix.size
    fitness: $params.fitness
  nested_species:
    include: search.yaml
    data: $nested.species
    max_size: $matrix.size
    fitness: $params.fitness
  nested_first: { use: select.first, data: $nested.components, k: $matrix.size }
  searched_model: { use: train, data: $nested_components.data, model: $params.model }
  first_model: { use: train, data: $nested_first, model: $params.model }
  species_model: { use: train, data: $nested_species.data, model: $params.model }
  searched_scores: { use: evaluate, model: $searched_model, data: $parts }
  first_scores: { use: evaluate, model: $first_model, data: $parts }
  # These are the samples of `parts` too. They bring the axis `basis`, so that the methods pair up.
  species_scores: { use: evaluate, model: $species_model, data: $nested.components }
  scores:
    cases:
      method: { searched: $searched_scores, first: $first_scores, species: $species_scores }
  leak_free: { use: summarize, results: $scores, over: [draw, fold] }
  differences:
    use: compare
    results: $scores
    over: [method, draw, fold]
    against: searched
    metrics: [auc]
  taxa:
    use: annotate
    data: $nested_components.data
    weights: $searched_model.weights
    over: [draw, fold]
    top: 10

  # Each method's AUC as the paper would report it, beside the leak-free one.
  few_species:
    include: search.yaml
    data: $paper.species
    max_size: $matrix.size
    fitness: $params.fitness
    leak: *leak
  species_rating: { use: rate, data: $few_species.data, fitness: $params.fitness }
  species_by_basis:
    use: columns
    table: $species_rating
    keep: [fitness]
    add: { components: { from: $components.winner, column: features } }
  reported:
    cases:
      method: { searched: $components.winner, first: $first_rating, species: $species_by_basis }
  auc:
    use: columns
    table: $leak_free
    keep: [n, auc_mean, auc_low, auc_high]
    add: { searched_auc: { from: $reported, column: fitness } }

outputs:
  table1: $table1
  table2: $traced
  table3: $species.subsets
  figure2: $roc.samples
  figure3: $figure3
  auc: $auc
  leak_free: $leak_free
  differences: $differences
  scores: $scores
  leak_free_roc: $searched_scores.samples
  taxa: $taxa
  subsets: $components.subsets
  variance: $paper.variance
  loadings: $paper.loadings
  component_scores: $paper.scores
