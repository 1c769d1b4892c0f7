name: pca-ga-search
description: >-
  The search of Zhang et al. 2019, over components or species. The paper gives none of these
  settings.

params:
  data: null
  # One of these two.
  size: null
  max_size: null
  # Leave this unset for one search, with no axis `run`.
  runs: null
  fitness: null
  leak: null

steps:
  search:
    use: select.ga
    data: $params.data
    size: $params.size
    max_size: $params.max_size
    repeat: $params.runs
    fitness: $params.fitness
    population: 50
    generations: 15
    genome: { use: subset, start: 10, drop: 0.5, drop_from: 2, rate: null }
    selection: { use: tournament, size: 3 }
    crossover: 0.8
    mutation: 0.8
    elite: 1
    elite_breeds: true
    unique: true
    leak: $params.leak

outputs:
  data: $search
  features: $search.features
