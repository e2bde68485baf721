#pragma once

#include <vector>

#include "replay/joins.h"
#include "sim/norms/edits.h"

namespace lexigrow {

/// What must be heard as one word for each item to be counted whole: its phrases, and its other
/// spellings unless they are another item's too. Sorted. They depend on no corpus.
/// Replayed speech has had those of matched items, and no longer has the tags that they go by.
std::vector<Join> joins_for(std::vector<Item> items, const Edits& edits, bool is_replayed);

}  // namespace lexigrow
