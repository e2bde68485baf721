#pragma once

#include <string>

#include "sim/analysis/study.h"

namespace lexigrow {

/// What the page's month slider and word search show, as JSON that is safe inside a script element.
/// To keep the page small it has at most 700 words, the most frequent, and 72 checkpoints.
std::string explorer_data(const Results& results);

}  // namespace lexigrow
