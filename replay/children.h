#pragma once

#include <vector>

#include "replay/corpus.h"

namespace lexigrow {

/// A name or a folder may stand for several children. Where the headers show that it does, this
/// numbers those that they tell apart, as in `Ann #2`, and calls the rest kUnknownChild.
/// `transcripts` are in replay order.
void tell_children_apart(std::vector<Transcript>& transcripts);

}  // namespace lexigrow
