#pragma once

#include <string_view>
#include <vector>

#include "sim/norms/norms.h"

namespace lexigrow {

/// How a corpus might spell a checklist item, its own spelling first. `soda/pop` gives soda and
/// pop, `tonto/a` tonto and tonta, `ice cream` icecream, and `chicken (food)` chicken.
std::vector<Spelling> spellings(std::string_view item, std::string_view lexical_class = {});

/// For a word that is given as the corpus spells it, or several with slashes between them.
std::vector<Spelling> spellings_as_given(std::string_view words);

}  // namespace lexigrow
