#include "model/transcript_counts.h"

#include <algorithm>
#include <utility>

namespace lexigrow {

void TranscriptCounter::hear(std::span<const WordId> utterance) {
  tokens_ += utterance.size();
  for (const WordId word : utterance) {
    if (word >= heard_.size()) heard_.resize(word + 1);
    if (heard_[word]++ == 0) words_.push_back(word);
  }
}

void TranscriptCounter::end_transcript() {
  constexpr std::size_t kFewestTokens = 300;
  if (tokens_ >= kFewestTokens) end_month();
}

void TranscriptCounter::end_month() {
  if (std::exchange(tokens_, 0) == 0) return;
  std::sort(words_.begin(), words_.end());
  WordId before = UINT32_MAX;
  for (const WordId word : words_) {
    const std::uint32_t count = std::exchange(heard_[word], 0);
    counts_.push_back(4 * (word - std::exchange(before, word)) + std::min(count - 1, 3U));
    if (count > 3) counts_.push_back(count - 4);
  }
  counts_.push_back(0);
  words_.clear();
}

TranscriptCounts unpack(const PackedTranscripts& packed) {
  TranscriptCounts counts;
  WordId word = UINT32_MAX;
  for (std::size_t at = 0; at < packed.size();) {
    const std::uint32_t number = packed[at++];
    if (number == 0) {
      counts.end_row();
      word = UINT32_MAX;
      continue;
    }
    const std::uint32_t rest = number % 4 == 3 && at < packed.size() ? packed[at++] : 0;
    counts.add(word += number / 4, number % 4 + 1 + rest);
  }
  return counts;
}

}  // namespace lexigrow
