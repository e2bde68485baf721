the <- new.env()

fail <- function(message, kind = "usage") {
  classes <- c(paste0("lexigrow_", kind, "_error"), "lexigrow_error")
  stop(errorCondition(message, class = classes, call = NULL))
}

# Why `program` cannot be used, or NULL if it can.
program_fault <- function(program) {
  if (!nzchar(Sys.which(program))) {
    return(sprintf("The program '%s' was not found.", program))
  }
  said <- trimws(processx::run(program, "--version", error_on_status = FALSE)$stdout)
  wanted <- paste("lexigrow", utils::packageVersion("lexigrow"))
  if (said != wanted) sprintf("This package needs %s, but '%s' is '%s'.", wanted, program, said)
}

#' Find the lexigrow program
#'
#' The package runs the program named `lexigrow` on the PATH, or the one in
#' `options(lexigrow.program)`. It must have the same version as the package.
#'
#' @return Whether the program can be used.
#' @examples
#' has_program()
#' @export
has_program <- function() is.null(program_fault(chosen_program()))

chosen_program <- function() path.expand(getOption("lexigrow.program", "lexigrow"))

program <- function() {
  chosen <- chosen_program()
  fault <- if (!identical(the$checked, chosen)) program_fault(chosen)
  if (!is.null(fault)) {
    fail(paste(
      fault,
      sprintf("To install it, run ./make in lexigrow %s's", utils::packageVersion("lexigrow")),
      "source folder. Then put build/lexigrow on the PATH, or give its path with",
      'options(lexigrow.program = "/path/to/build/lexigrow").'
    ), "program")
  }
  the$checked <- chosen
}

# Passes on what the program has written to standard error, and returns its error if there is one.
# A progress bar is redrawn with a carriage return, and ends with the code that clears the line.
relay <- function(pieces) {
  error <- NULL
  for (piece in pieces) {
    line <- sub("\n$", "", piece)
    if (endsWith(piece, "\033[K")) {
      cat(formatC(sub("\033\\[K$", "", piece), width = -70), "\r", sep = "", file = stderr())
    } else if (startsWith(line, "error: ") || !is.null(error)) {
      error <- paste(c(error, sub("^error: ", "", line)), collapse = "\n")
    } else if (startsWith(line, "warning: ")) {
      warning(warningCondition(substring(line, 10), class = "lexigrow_warning", call = NULL))
    }
  }
  error
}

# Runs the program, and returns what `read` makes of the file that holds its output.
call_program <- function(arguments, read = function(file) NULL, progress = FALSE) {
  output <- tempfile()
  on.exit(unlink(output))
  child <- processx::process$new(
    program(), enc2utf8(c(arguments, if (progress) "--progress")),
    stdout = output, stderr = "|", encoding = "UTF-8"
  )
  # After Ctrl-C. Whenever a run is stopped, it can be resumed.
  on.exit(if (child$is_alive()) child$kill(), add = TRUE, after = FALSE)
  error <- NULL
  pending <- ""
  while (child$is_incomplete_error()) {
    child$poll_io(200)
    pending <- paste0(pending, child$read_error())
    pieces <- regmatches(pending, gregexpr("(?s).*?(\n|\033\\[K)", pending, perl = TRUE))[[1]]
    pending <- substring(pending, sum(nchar(pieces)) + 1)
    error <- c(error, relay(pieces))
  }
  child$wait()
  status <- child$get_exit_status()
  if (status != 0) {
    stopped <- sprintf("lexigrow stopped with status %d", status)
    fail(c(error, stopped)[1], if (status == 2) "usage" else "data")
  }
  read(output)
}

# As in --month=24, for each value that is given. TRUE gives the bare option.
flags <- function(...) {
  given <- Filter(function(value) length(value) > 0 && !isFALSE(value), list(...))
  unlist(Map(
    function(name, value) {
      if (isTRUE(value)) {
        return(paste0("--", name))
      }
      paste0("--", name, "=", if (is.numeric(value)) format(value, scientific = FALSE) else value)
    },
    names(given), given
  ), use.names = FALSE)
}

setting_flags <- function(settings) {
  if (length(settings) > 0 && (is.null(names(settings)) || !all(nzchar(names(settings))))) {
    fail("each setting needs a name, as in settings = list(learner.window = 5)")
  }
  values <- vapply(settings, function(value) {
    if (is.atomic(value) && !is.null(names(value))) value <- as.list(value)
    as.character(jsonlite::toJSON(value, auto_unbox = TRUE, digits = NA))
  }, "")
  flags(set = sprintf("%s=%s", names(settings), values))
}

# A path that starts with a hyphen would be taken for an option.
as_path <- function(path) sub("^-(.)", "./-\\1", path.expand(path))
