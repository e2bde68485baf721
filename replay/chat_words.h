#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lexigrow {

/// Replaces `items` with the written items of a CHAT main tier that were spoken: bullets, bracketed
/// codes and group marks are gone, and so is retraced speech unless it is kept.
/// Throws std::invalid_argument, with the cause, if brackets do not pair or nest too deep.
void main_tier_items(std::string_view tier, bool keep_retraced,
                     std::vector<std::string_view>& items);

/// The words in one such item, without their transcription marks. Fillers, events, pauses,
/// terminators and unintelligible or omitted words give none.
std::vector<std::string> spoken_words(std::string_view item);

/// `xxx` and its kin.
bool is_unintelligible(std::string_view word);

}  // namespace lexigrow
