params:
  tasks: [1, 2, 3]
matrix:
  i: $params.tasks
steps:
  square:
    use: exec
    command: [bash, -c, 'printf "square\n%d\n" $(($0 * $0)) > square.tsv', $matrix.i]
    outputs: { square: table }
  total:
    use: exec
    command: [awk, 'NR > 1 { sum += $2 } END { print "total\n" sum > "total.tsv" }', squares.tsv]
    inputs: { squares: $square }
    over: [i]
    outputs: { total: table }
outputs:
  total: $total
