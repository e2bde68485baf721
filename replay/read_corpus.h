#pragma once

#include <memory>

#include "io/byte_source.h"
#include "replay/corpus.h"
#include "replay/read_options.h"

namespace lexigrow {

/// Reads the files, folders and archives in `options.paths` on `threads` threads. The result does
/// not depend on their order or on timing, token ids apart. With `pipes`, those can be read again.
/// Throws DataError for a missing path, a broken table or archive, or input with no lemmas.
Corpus read_corpus(const ReadOptions& options, int threads,
                   std::shared_ptr<Lexicon> lexicon = std::make_shared<Lexicon>(),
                   PipeMemory* pipes = nullptr);

}  // namespace lexigrow
