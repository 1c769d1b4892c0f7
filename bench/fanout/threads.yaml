plugins: [./steps.js]
params:
  tasks: 3
steps:
  square: { use: square, tasks: $params.tasks }
  total: { use: total, squares: $square, over: [i] }
outputs:
  total: $total
