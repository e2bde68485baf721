#pragma once

#include <vector>

#include "replay/contribution.h"

namespace lexigrow {

/// A stream that was saved beside the files that it came from would double the speech, so its
/// transcripts that another file gives too are left out as duplicates.
void drop_replayed_copies(std::vector<ReadFile>& files, const Lexicon& lexicon);

}  // namespace lexigrow
