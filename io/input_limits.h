#pragma once

#include <cstddef>
#include <string>

/// Bounds on input, far above real use, that keep a broken file from exhausting time or memory.
namespace lexigrow::limits {

inline constexpr std::size_t kLineBytes = std::size_t{1} << 20;
inline constexpr std::size_t kUtteranceTokens = 10'000;
inline constexpr std::size_t kChatNesting = 64;
/// A file held whole in memory: a transcript, an archive entry, a table that needs re-encoding.
inline constexpr std::size_t kEntryBytes = std::size_t{256} << 20;
inline constexpr int kAgeMonths = 1500;

/// The refusal of a line or an utterance that is too long.
inline std::string long_line() {
  return "the line is longer than the limit of " + std::to_string(kLineBytes) + " bytes";
}
inline std::string long_utterance() {
  return "the utterance is longer than the limit of " + std::to_string(kUtteranceTokens) +
         " tokens";
}

}  // namespace lexigrow::limits
