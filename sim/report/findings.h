#pragma once

#include <string>
#include <vector>

#include "sim/analysis/study.h"

/// What the results allow to be said, in sentences.
namespace lexigrow {

/// Of the first variant, or of the runs that are pooled.
std::vector<std::string> findings(const Results& results);

}  // namespace lexigrow
