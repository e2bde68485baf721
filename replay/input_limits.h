#pragma once

#include <cstddef>

/// Bounds on input, far above real use, that keep a broken file from exhausting time or memory.
namespace lexigrow::limits {

inline constexpr std::size_t kLineBytes = std::size_t{1} << 20;
inline constexpr std::size_t kUtteranceTokens = 10'000;
inline constexpr std::size_t kChatNesting = 64;
/// A file held whole in memory: a transcript, an archive entry, a table that needs re-encoding.
inline constexpr std::size_t kEntryBytes = std::size_t{256} << 20;
inline constexpr int kAgeMonths = 1500;

}  // namespace lexigrow::limits
