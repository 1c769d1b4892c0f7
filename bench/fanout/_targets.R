library(targets)

list(
  tar_target(i, seq_len(1000)),
  tar_target(square, i^2, pattern = map(i)),
  tar_target(total, writeLines(format(sum(square), scientific = FALSE), "total.txt"))
)
