new_run <- function(folder) {
  structure(list(folder = normalizePath(folder, mustWork = FALSE)), class = "lexigrow_run")
}

folder_of <- function(run) if (inherits(run, "lexigrow_run")) run$folder else as_path(run)

read_lines <- function(file) readLines(file, encoding = "UTF-8")

#' Open a folder of results
#'
#' The folder may have been made by R, by Python or by the command.
#'
#' @param folder The path of the folder.
#' @inherit run return
#' @examplesIf has_program()
#' out <- tempfile()
#' invisible(run("demo", out = out, settings = list(
#'   synthetic.tokens = 50000, checkpoints.every = 60
#' )))
#' open_run(out)
#' @export
open_run <- function(folder = "out") {
  call_program(c("inspect", as_path(folder), "--summary"))
  new_run(folder)
}

#' @export
print.lexigrow_run <- function(x, ...) {
  writeLines(call_program(c("inspect", x$folder, "--summary"), read_lines))
  writeLines(paste("For the rest, open", file.path(x$folder, "report.html")))
  invisible(x)
}

#' Read one of a run's tables
#'
#' @param run A run, or the path of its folder.
#' @param table The table's name, such as `"correlations"`, `"words"`, `"together"` or
#'   `"vocabulary"`. The command `lexigrow tables` describes them all.
#' @param unreliable A row whose `too_little_speech` gives a reason says nothing about words, so its
#'   statistics are `NA` here. `TRUE` keeps them as the file has them.
#' @return A data frame. Words such as *NA* and *007* stay words.
#' @examplesIf has_program()
#' done <- run("demo", out = tempfile(), settings = list(
#'   synthetic.tokens = 50000, checkpoints.every = 30
#' ))
#' words <- subset(results(done, "words"), month == 60 & word_class == "nouns")
#' summary(lm(aoa ~ log(frequency) + svd_density, words))
#' @export
results <- function(run, table = "correlations", unreliable = FALSE) {
  table <- sub("\\.csv$", "", table)
  fields <- call_program(c("tables", folder_of(run), flags(table = table)), jsonlite::fromJSON)
  rows <- read_table(
    file.path(folder_of(run), paste0(table, ".csv")), stats::setNames(fields$type, fields$name)
  )
  if (!unreliable && "too_little_speech" %in% names(rows)) {
    keys <- c("seed", "seeds", "month", "threshold", "n", "study")
    statistics <- setdiff(names(Filter(is.numeric, rows)), keys)
    rows[!is.na(rows$too_little_speech), statistics] <- NA
  }
  rows
}

#' Look into a learner
#'
#' `checkpoints()` lists the months, `vectors()` gives every admitted word's vector, and
#' `neighbours()` gives a word's nearest words.
#'
#' @inheritParams results
#' @param month A checkpoint. By default it is the last.
#' @param model A model with vectors, such as `"svd"`. By default it is the run's first.
#' @param variant,seed Which of the folder's runs to use. By default it is the first.
#' @param word A word. A spoken form finds its lemma.
#' @param count How many neighbours to give.
#' @return `vectors()` gives a matrix whose row names are the words. `neighbours()` gives a data
#'   frame with the columns `word`, `cosine` and `frequency`.
#' @examplesIf has_program()
#' done <- run("demo", out = tempfile(), settings = list(
#'   synthetic.tokens = 50000, checkpoints.every = 30
#' ))
#' checkpoints(done)
#' space <- vectors(done, month = 30, model = "svd")
#' neighbours(done, rownames(space)[1], month = 30, model = "svd")
#' @export
vectors <- function(run, month = NULL, model = NULL, variant = NULL, seed = NULL) {
  choice <- flags(month = month, model = model, variant = variant, seed = seed)
  call_program(c("export", folder_of(run), "--format=word2vec-binary", choice), read_word2vec)
}

# After a line with the sizes, each word has a space, its 32-bit floats and a line end.
read_word2vec <- function(file) {
  bytes <- readBin(file, "raw", file.size(file))
  next_byte <- function(byte, from) grepRaw(byte, bytes, offset = from, fixed = TRUE)
  start <- next_byte("\n", 1) + 1
  size <- scan(text = rawToChar(bytes[seq_len(start - 1)]), quiet = TRUE)
  words <- character(size[1])
  values <- matrix(0, size[2], size[1])
  for (i in seq_along(words)) {
    space <- next_byte(" ", start)
    words[i] <- rawToChar(bytes[start:(space - 1)])
    floats <- bytes[space + seq_len(4 * size[2])]
    values[, i] <- readBin(floats, "double", size[2], 4, endian = "little")
    start <- space + 4 * size[2] + 2
  }
  Encoding(words) <- "UTF-8"
  colnames(values) <- words
  t(values)
}

#' @rdname vectors
#' @export
neighbours <- function(run, word, month = NULL, model = NULL, count = 10, variant = NULL,
                       seed = NULL) {
  choice <- flags(
    word = word, month = month, model = model, count = count, variant = variant, seed = seed
  )
  call_program(c("neighbours", folder_of(run), choice), function(file) {
    read_table(file, c(word = "string", cosine = "number", frequency = "integer"))
  })
}

#' @rdname vectors
#' @export
checkpoints <- function(run, variant = NULL, seed = NULL) {
  choice <- flags(variant = variant, seed = seed, json = TRUE)
  call_program(c("inspect", folder_of(run), choice), jsonlite::fromJSON)$checkpoints$month
}

#' Predict the age of acquisition of any words
#'
#' A checklist holds only early words, so the model never predicts a late age. For a word that could
#' not be on the checklist, use only the order of the ages.
#'
#' @param object A run that has norms.
#' @param words Words, or a data frame with the columns `word` and `word_class`.
#' @inheritParams vectors
#' @param ... Not used.
#' @return A data frame with each word's `predicted_aoa` in months, and its 95% interval from `low`
#'   to `high`. A word that is too rare, or unlike any in the norms, has only a `note`.
#' @examplesIf has_program()
#' done <- run("demo", out = tempfile(), settings = list(
#'   synthetic.tokens = 50000, checkpoints.every = 60
#' ))
#' predict(done, rownames(vectors(done))[1:3])
#' @importFrom stats predict
#' @export
predict.lexigrow_run <- function(object, words, month = NULL, variant = NULL, seed = NULL, ...) {
  scratch <- tempfile()
  on.exit(unlink(scratch, recursive = TRUE))
  if (!is.data.frame(words)) words <- data.frame(word = words)
  if (!"word" %in% names(words)) fail("the frame of words needs a column named word")
  choice <- flags(
    words = save_frame(words, "words", scratch), month = month, variant = variant, seed = seed
  )
  call_program(c("predict", object$folder, choice), function(file) {
    ages <- c(predicted_aoa = "number", low = "number", high = "number")
    read_table(file, c(as_text("word", "word_class", "note"), ages))
  })
}
