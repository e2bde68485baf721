#pragma once

#include <vector>

#include "replay/joins.h"
#include "sim/norms/edits.h"

namespace lexigrow {

/// What must be heard as one word for each item to be counted whole: its phrases, and its other
/// spellings unless they are another item's too. Sorted. They depend on no corpus.
std::vector<Join> joins_for(std::vector<Item> items, const Edits& edits);

}  // namespace lexigrow
