#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "replay/read_options.h"
#include "replay/utterance_builder.h"

namespace lexigrow {

/// The lemmas of one `%mor` item, none for punctuation and omitted words.
std::vector<Lemma> mor_lemmas(std::string_view item, ReadOptions::Clitics clitics, TagSet tags);

/// The generation of a transcript's `%mor` tiers.
TagSet tag_set_of(std::string_view transcript);

}  // namespace lexigrow
