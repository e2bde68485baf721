quoted <- function(text) paste0('"', gsub('"', '""', enc2utf8(text), fixed = TRUE), '"')

# A missing value is NA without quotes, so the word "NA" stays a word.
as_cells <- function(column) {
  if (inherits(column, "integer64") && !requireNamespace("bit64", quietly = TRUE)) {
    fail("the data frame has an integer64 column; install the package bit64")
  }
  values <- unique(column)
  cells <- if (is.double(values) && !is.object(values)) {
    sprintf("%.17g", values)
  } else {
    as.character(values)
  }
  if (is.character(values) || is.factor(values)) {
    needs_quotes <- grepl('[",\n\r]', cells) | cells == "NA"
    cells <- ifelse(needs_quotes, quoted(cells), enc2utf8(cells))
  }
  cells[is.na(values)] <- "NA"
  if (is.double(values) && is.object(values)) { # match() would go by its bits
    return(cells[match(as.character(column), as.character(values))])
  }
  cells[match(column, values)]
}

# The file is named by its contents, so a repeated call finds it. Only its owner can read it.
save_frame <- function(frame, kind, folder) {
  frame <- Filter(Negate(is.list), as.list(frame)) # such as wordbankr's nested tables
  rows <- do.call(paste, c(unname(lapply(frame, as_cells)), sep = ","))
  dir.create(folder, showWarnings = FALSE, recursive = TRUE)
  draft <- tempfile(paste0(".", kind), folder)
  on.exit(unlink(draft))
  if (!file.create(draft, showWarnings = FALSE)) fail(paste("cannot write in", folder), "data")
  Sys.chmod(draft, "0600")
  writeLines(c(paste(quoted(names(frame)), collapse = ","), rows), draft, useBytes = TRUE)
  path <- file.path(folder, sprintf("%s-%s.csv", kind, substr(tools::md5sum(draft), 1, 16)))
  file.rename(draft, path)
  path
}

# Each of `inputs` is a path, or a data frame, which is saved in `folder`.
input_paths <- function(inputs, kind, folder) {
  if (is.data.frame(inputs)) inputs <- list(inputs)
  vapply(inputs, function(one) {
    if (is.data.frame(one)) one <- save_frame(one, kind, folder)
    if (!is.character(one) || length(one) != 1) fail(paste(kind, "must be paths or data frames"))
    as_path(one)
  }, "", USE.NAMES = FALSE)
}

# `types` names the columns whose type is known. Any other is guessed.
read_table <- function(file, types, sep = ",") {
  read <- function(...) {
    utils::read.csv(file, sep = sep, na.strings = "", check.names = FALSE, encoding = "UTF-8", ...)
  }
  header <- names(read(nrows = 1, colClasses = "character"))
  classes <- c(string = "character", integer = "numeric", number = "numeric")[types[header]]
  rows <- read(colClasses = unname(classes))
  for (i in seq_along(rows)) {
    if (is.character(rows[[i]])) {
      # lexigrow puts an apostrophe before text that a spreadsheet would run.
      is_guarded <- which(startsWith(rows[[i]], "'"))
      rows[[i]][is_guarded] <- sub("^'('*[-=+@\t\r])", "\\1", rows[[i]][is_guarded])
    } else if (types[header[i]] %in% "integer" && all(abs(rows[[i]]) < 2^31, na.rm = TRUE)) {
      rows[[i]] <- as.integer(rows[[i]])
    }
  }
  rows
}

as_text <- function(...) stats::setNames(rep("string", ...length()), c(...))
