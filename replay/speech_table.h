#pragma once

#include "replay/contribution.h"
#include "replay/speech_rows.h"

namespace lexigrow {

/// Reads a whole table of speech, whatever the order of its rows. Transcripts of equal age come
/// back in replay order. Throws DataError.
Contribution read_speech_table(SpeechRows& rows, const SourceName& name,
                               const ReadOptions& options);

}  // namespace lexigrow
