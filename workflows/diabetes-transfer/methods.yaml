name: diabetes-transfer-methods
description: The default search, and a tuned lasso beside it.

params:
  data: null

steps:
  abundance: { use: transform, data: $params.data, method: clr }
  chosen: { use: select.ga, data: $abundance }
  ga: { use: train, data: $chosen }
  common: { use: filter, data: $abundance, prevalence: 0.1 }
  lasso: { use: train, data: $common, model: lasso }
  models: { cases: { method: { ga: $ga, lasso: $lasso } } }

outputs:
  models: $models
