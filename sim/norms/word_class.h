#pragma once

#include <string>
#include <string_view>

#include "replay/part_of_speech.h"
#include "sim/norms/norms.h"

namespace lexigrow {

/// Wordbank's lexical class for one of its categories; kUnknownClass for any other.
std::string class_of_category(std::string_view category);

/// One spelling for each class: `Noun` is `nouns`.
std::string tidy_class(std::string_view lexical_class);

/// The tags that fit an item. Any does where its class says nothing, as for sounds and routines.
PartsOfSpeech fitting_parts(const Item& item);

}  // namespace lexigrow
