#pragma once

#include <cstdint>
#include <string_view>

namespace lexigrow {

/// What a token's tag says, in terms that all of CHILDES's tag sets share. A tag may allow several
/// of these; 0 is untagged. The numbers are stored in runs' folders.
using PartsOfSpeech = std::uint32_t;

namespace part_of_speech {
inline constexpr PartsOfSpeech kNoun = 1;
inline constexpr PartsOfSpeech kName = 2;
inline constexpr PartsOfSpeech kVerb = 4;
inline constexpr PartsOfSpeech kAuxiliary = 8;
inline constexpr PartsOfSpeech kAdjective = 16;
inline constexpr PartsOfSpeech kAdverb = 32;
inline constexpr PartsOfSpeech kFunction = 64;
inline constexpr PartsOfSpeech kInterjection = 128;
inline constexpr PartsOfSpeech kAny = 255;
/// Beside those: the lemma has a capital, which is all that marks a name in some corpora.
inline constexpr PartsOfSpeech kCapitalised = 256;
}  // namespace part_of_speech

/// The two generations of `%mor`.
enum class TagSet { kClassic, kUniversal };

PartsOfSpeech parts_of_speech(std::string_view tag, TagSet tags);

/// Whether Universal Dependencies has this tag.
bool is_universal_tag(std::string_view tag);

}  // namespace lexigrow
