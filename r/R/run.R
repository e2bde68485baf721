#' Run a scenario
#'
#' Replays speech through the learners, and writes the tables and `report.html` to a folder.
#'
#' @param scenario A built-in scenario's name, such as `"online"` or `"input-quantity"`, or the
#'   path of a TOML file.
#' @param corpus The speech: paths, or a data frame such as `childesr::get_utterances()` returns.
#' @param norms The children's words: paths, or a data frame such as
#'   `wordbankr::get_instrument_data()` returns with `administration_info` and `item_info`.
#' @param out The folder for the results. A data frame is saved there, so that the run can be
#'   repeated and resumed.
#' @param settings A named list, such as `list(learner.window = 5)`. The command
#'   `lexigrow settings` lists them.
#' @param demo Whether to use synthetic speech and norms, which say nothing about children.
#' @param resume Whether to go on with the run in `out`, for example after Ctrl-C.
#' @param overwrite Whether to replace the run in `out`.
#' @param threads How many cores to use. By default all are used. No result depends on it.
#' @param progress Whether to show a progress bar.
#' @return The run, which prints as its summary. Read it with [results()]. An error has the class
#'   `lexigrow_usage_error` or `lexigrow_data_error`.
#' @examplesIf has_program()
#' out <- tempfile()
#' run("demo", out = out, settings = list(synthetic.tokens = 50000, checkpoints.every = 30))
#' @export
run <- function(scenario = "online", corpus = NULL, norms = NULL, out = "out", settings = list(),
                demo = FALSE, resume = FALSE, overwrite = FALSE, threads = NULL,
                progress = interactive()) {
  out <- as_path(out)
  options <- c(
    setting_flags(settings),
    flags(out = out, demo = demo, resume = resume, overwrite = overwrite, threads = threads)
  )
  program() # so that no frame is saved for a run that cannot start
  inputs <- flags(
    corpus = input_paths(corpus, "corpus", out), norms = input_paths(norms, "norms", out)
  )
  call_program(c("run", as_path(scenario), inputs, options), progress = progress)
  new_run(out)
}

#' Rebuild, merge or compare runs
#'
#' With one folder, makes its tables and report again without training. With the shards of a run,
#' merges them. With several runs, sets them side by side, or pools them if they are of different
#' languages.
#'
#' @param runs A run, a list of runs, or the paths of their folders.
#' @param norms Other norms, as for [run()].
#' @param out The folder for the results. It is needed for several runs.
#' @param settings Settings that need no training, such as `list(network.thresholds = 0.8)`.
#' @inheritParams run
#' @inherit run return
#' @examplesIf has_program()
#' first <- run("demo", out = tempfile(), settings = list(
#'   synthetic.tokens = 50000, checkpoints.every = 60
#' ))
#' report(first, settings = list(network.thresholds = 0.9))
#' @export
report <- function(runs, norms = NULL, out = NULL, settings = list(), overwrite = FALSE,
                   threads = NULL, progress = interactive()) {
  if (inherits(runs, "lexigrow_run")) runs <- list(runs)
  folders <- vapply(runs, folder_of, "", USE.NAMES = FALSE)
  if (is.null(out) && length(folders) != 1) fail("give one run, or several and a folder as out")
  out <- as_path(if (is.null(out)) folders else out)
  options <- flags(
    norms = input_paths(norms, "norms", out), out = out, overwrite = overwrite, threads = threads
  )
  call_program(c("report", folders, options, setting_flags(settings)), progress = progress)
  new_run(out)
}

#' Read norms or speech without running a learner
#'
#' `norms()` gives each item's age of acquisition and, given a corpus, the word that stands for it
#' there. `replay()` gives the speech that a learner would hear, in age order.
#'
#' @inheritParams run
#' @return A data frame, with a row for each item or utterance.
#' @examplesIf has_program()
#' head(norms(demo = TRUE))
#' head(replay(settings = list(synthetic.tokens = 5000)))
#' @export
norms <- function(norms = NULL, corpus = NULL, settings = list(), demo = FALSE) {
  types <- c(as_text("item", "word", "category", "decision"), aoa = "number")
  read_inputs("norms", list(norms = norms, corpus = corpus), settings, demo, types, ",")
}

#' @rdname norms
#' @export
replay <- function(corpus = NULL, norms = NULL, settings = list(), demo = FALSE) {
  types <- c(as_text("corpus", "child", "transcript", "role", "utterance"), age_months = "number")
  read_inputs("replay", list(corpus = corpus, norms = norms), settings, demo, types, "\t")
}

# Runs a command that writes a table. The command takes the first of the two `inputs` as plain
# arguments, and the second as an option of that name.
read_inputs <- function(command, inputs, settings, demo, types, sep) {
  scratch <- tempfile()
  on.exit(unlink(scratch, recursive = TRUE))
  paths <- Map(input_paths, inputs, names(inputs), scratch)
  call_program(
    c(command, paths[[1]], setting_flags(settings), do.call(flags, c(paths[2], demo = demo))),
    function(file) read_table(file, types, sep)
  )
}
