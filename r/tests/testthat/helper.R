# A small synthetic run, which takes a fraction of a second.
small <- list(
  synthetic.tokens = 40000, synthetic.words = 200, learner.dimensions = 16, checkpoints.every = 12
)

small_run <- function(settings = list(), out = tempfile(), ...) {
  testthat::skip_if_not(lexigrow::has_program(), "the lexigrow program is absent")
  lexigrow::run("online", out = out, settings = utils::modifyList(small, settings), ...)
}

bytes_of <- function(run, file) {
  path <- file.path(run$folder, file)
  readBin(path, "raw", file.size(path))
}
