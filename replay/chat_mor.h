#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "replay/read_options.h"

namespace lexigrow {

/// The lemmas of one `%mor` item, classic or Universal Dependencies, with their case unchanged.
/// Punctuation and omitted words give none.
std::vector<std::string> mor_lemmas(std::string_view item, ReadOptions::Clitics clitics);

}  // namespace lexigrow
