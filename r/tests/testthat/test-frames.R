learner <- small[c("learner.dimensions", "checkpoints.every")]

test_that("data frames give what their files give, and can be resumed", {
  skip_if_not_installed("bit64")
  expected <- small_run()
  speech <- replay(settings = small[1:2])
  items <- norms(settings = small[1:2])
  # With the types that childesr gives.
  utterances <- data.frame(
    id = bit64::as.integer64(2^40) + seq_len(nrow(speech)),
    gloss = speech$utterance,
    speaker_role = factor(speech$role),
    target_child_age = speech$age_months,
    target_child_sex = NA,
    transcript_id = 1e5 * as.integer(factor(speech$transcript)),
    corpus_name = "synthetic"
  )
  utterances$nested <- as.list(utterances$gloss)
  go <- function(...) {
    suppressWarnings(run("online", utterances, items, settings = learner, ...))
  }
  done <- go(out = tempfile())
  expect_equal(vectors(done), vectors(expected))
  expect_equal(results(done)$r, results(expected)$r)
  before <- bytes_of(done, "correlations.csv")
  expect_equal(bytes_of(go(out = done$folder, resume = TRUE), "correlations.csv"), before)
  saved <- list.files(done$folder, "^(corpus|norms)-", full.names = TRUE)
  expect_equal(format(file.mode(saved)), c("600", "600"))
})

test_that("words that look like something else stay words", {
  skip_if_not(has_program())
  odd <- c("NA", "007", "=1+1", "caf\u00e9", "a\"b", "true")
  items <- suppressWarnings(norms(data.frame(word = factor(odd), aoa = c(20.5, NA, 21:24))))
  expect_equal(items$item, odd)
  expect_equal(items$aoa, c(20.5, NA, 21:24))
})

test_that("responses may be logical or missing, as wordbankr gives them", {
  skip_if_not(has_program())
  responses <- expand.grid(item_definition = c("dog", "moon"), data_id = 1e5 + 0:149)
  responses$age <- 16L + as.integer(responses$data_id %% 15)
  responses$produces <- responses$age >= ifelse(responses$item_definition == "dog", 20, 25)
  responses$produces[responses$data_id > 1e5 + 140] <- NA
  responses$value <- ifelse(responses$produces, "produces", "")
  expect_warning(items <- norms(responses, settings = list(norms.method = "empirical")), "18 NA")
  expect_equal(items$aoa, c(20, 25))
})
