#pragma once

#include <string>
#include <vector>

#include "sim/scenario/settings.h"

namespace lexigrow {

/// What a variant's settings say that the learner heard and did, a sentence for each fact. So the
/// sentences in which two variants differ say in words how they differ.
std::vector<std::string> describe_procedure(const Settings& settings);

}  // namespace lexigrow
