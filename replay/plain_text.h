#pragma once

#include "io/line_reader.h"
#include "replay/contribution.h"
#include "replay/read_options.h"

namespace lexigrow {

/// Reads prose, such as a book, as one transcript without an age. Each sentence is an utterance,
/// and so is what a line holds of one. Throws DataError.
Contribution read_plain_text(LineReader lines, const SourceName& name, const ReadOptions& options,
                             Lexicon& lexicon);

}  // namespace lexigrow
