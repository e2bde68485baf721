#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/sparse.h"
#include "model/vocabulary.h"

namespace lexigrow {

/// How often each word was heard in each transcript: a row for each transcript, by WordId. Within a
/// month, a short transcript shares its row with the next, so that shuffled speech needs few rows.
using TranscriptCounts = Sparse<std::uint32_t>;

class TranscriptCounter {
 public:
  explicit TranscriptCounter(TranscriptCounts earlier) : counts_(std::move(earlier)) {}

  void hear(std::span<const WordId> utterance);
  void end_transcript();
  void end_month();

  /// Whole only at the end of a month.
  [[nodiscard]] const TranscriptCounts& counts() const { return counts_; }

 private:
  TranscriptCounts counts_;
  // Of the open row:
  std::vector<std::uint32_t> heard_;  // by WordId
  std::vector<WordId> words_;
  std::size_t tokens_ = 0;
};

}  // namespace lexigrow
