#include "model/transcript_counts.h"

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
  for (const WordId word : words_) counts_.add(word, std::exchange(heard_[word], 0));
  counts_.end_row();
  words_.clear();
}

}  // namespace lexigrow
