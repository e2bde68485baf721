#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/norms/norms.h"

namespace lexigrow {

/// How a corpus might spell a checklist item: `soda/pop` gives soda and pop, `ice cream` gives
/// icecream, and `chicken (food)` and `penis*` lose their marks.
std::vector<std::string> spellings(std::string_view item);

/// Lets plural nouns match their lemmas, unless the singular is an item in its own right, as
/// `glass` is beside `glasses`.
void add_singular_candidates(std::vector<Item>& items);

/// Wordbank's lexical class for one of its categories; kUnknownClass for any other.
std::string class_of_category(std::string_view category);

/// One spelling for each class: `Noun` is `nouns`.
std::string tidy_class(std::string_view lexical_class);

}  // namespace lexigrow
