#pragma once

#include <functional>
#include <span>
#include <vector>

#include "replay/byte_source.h"
#include "replay/corpus.h"
#include "replay/read_options.h"
#include "replay/selection.h"

namespace lexigrow {

/// `is_new` says that the session differs from the last utterance's.
using StreamListener = std::function<void(const Session&, bool is_new, std::span<const TokenId>)>;

/// Passes on each utterance of a table as soon as its line arrives, and keeps none. Returns what
/// was left out, counted by reason. Throws DataError, with the line, at a step back in age.
std::vector<Exclusion> stream_speech(ByteSource source, const ReadOptions& options,
                                     const Selection& selection, Lexicon& lexicon,
                                     const StreamListener& hear);

}  // namespace lexigrow
