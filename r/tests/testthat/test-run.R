test_that("a run prints its summary, and its tables have their types", {
  done <- small_run(list(seeds = 1:2, network.thresholds = 0.8))
  expect_output(print(open_run(done$folder)), "heard more often are learnt earlier")
  rows <- results(done, "correlations")
  expect_equal(unique(rows$seed), 1:2)
  expect_equal(unique(stats::na.omit(rows$threshold)), 0.8)
  expect_type(rows$month, "integer")
  expect_type(results(done, "together")$model, "character")
  expect_equal(checkpoints(done, seed = 2), c(12, 24, 36, 48, 60))
})

test_that("a row with too little speech has no statistics", {
  done <- small_run(list(skipgram.rehearsal = 0))
  kept <- subset(results(done, unreliable = TRUE), !is.na(too_little_speech))
  shown <- subset(results(done), !is.na(too_little_speech))
  expect_true(any(!is.na(kept$r)))
  expect_true(all(is.na(shown[c("r", "p", "r_low", "rho")])))
  expect_equal(shown$n, kept$n)
})

test_that("vectors and neighbours agree", {
  done <- small_run()
  space <- vectors(done, month = 24, model = "svd")
  cosines <- drop(space %*% space[1, ]) / sqrt(rowSums(space^2) * sum(space[1, ]^2))
  nearest <- neighbours(done, rownames(space)[1], month = 24, model = "svd", count = 3)
  expect_equal(
    stats::setNames(nearest$cosine, nearest$word), sort(cosines, TRUE)[2:4],
    tolerance = 1e-5
  )
})

test_that("predict gives a word of the norms its held-out age", {
  done <- small_run()
  held_out <- results(done, "predicted")[1:2, ]
  expect_warning(ages <- predict(done, c(held_out$word, "007")), "learnt later")
  expect_equal(ages$predicted_aoa, c(held_out$predicted_aoa, NA), tolerance = 1e-4)
  expect_equal(ages$word[3], "007")
})

test_that("errors are conditions with the command's messages", {
  done <- small_run()
  expect_error(small_run(list(learner.windw = 2)), "learner.window", class = "lexigrow_usage_error")
  expect_error(small_run(out = done$folder), "--overwrite", class = "lexigrow_error")
  expect_error(open_run(tempfile()), class = "lexigrow_data_error")
  expect_error(results(done, "correlation"), "correlations", class = "lexigrow_usage_error")
  expect_error(vectors(done, month = 13), "not a checkpoint")
})

test_that("a missing program, or another version, says how to install it", {
  other <- tempfile()
  writeLines(c("#!/bin/sh", "echo lexigrow 0.0.1"), other)
  Sys.chmod(other, "0755")
  before <- options(lexigrow.program = other)
  on.exit(options(before))
  expect_error(run(demo = TRUE), "is 'lexigrow 0.0.1'.*make", class = "lexigrow_program_error")
  options(lexigrow.program = tempfile())
  expect_error(run(demo = TRUE), "was not found.*make")
})

test_that("progress is shown, and report takes other settings", {
  bar <- utils::capture.output(done <- small_run(progress = TRUE), type = "message")
  expect_match(paste(bar, collapse = ""), "\\[#* *\\] +[0-9]+%")
  again <- report(done, out = tempfile(), settings = list(network.thresholds = c(0.5, 0.6)))
  expect_equal(unique(stats::na.omit(results(again)$threshold)), c(0.6, 0.5))
})
