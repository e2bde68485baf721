#pragma once

#include <string>
#include <vector>

#include "sim/norms/matching.h"

namespace lexigrow {

/// Warnings, each with its likely cause, where the norms do not fit the speech.
/// `as_lemmas` says how the speech was heard.
std::vector<std::string> describe_misfit(const std::vector<Match>& matches,
                                         const Dictionary& dictionary, bool as_lemmas);

}  // namespace lexigrow
