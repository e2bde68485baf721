#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "model/sparse.h"
#include "model/vocabulary.h"

namespace lexigrow {

/// How often each word was heard in each transcript, which is a row.
using TranscriptCounts = Sparse<std::uint32_t>;

/// The same in small numbers, since every snapshot holds it. A word's number is 4 times the step
/// from the WordId before, plus its count less 1, up to 3. After a 3 comes the rest of the count. A
/// 0 ends a row, and each row starts from the WordId -1.
using PackedTranscripts = std::vector<std::uint32_t>;

TranscriptCounts unpack(const PackedTranscripts& packed);

/// Within a month, a short transcript shares its row with the next, so that shuffled speech needs
/// few.
class TranscriptCounter {
 public:
  explicit TranscriptCounter(PackedTranscripts earlier) : counts_(std::move(earlier)) {}

  void hear(std::span<const WordId> utterance);
  void end_transcript();
  void end_month();

  /// Whole only at the end of a month.
  [[nodiscard]] const PackedTranscripts& counts() const { return counts_; }

 private:
  PackedTranscripts counts_;
  // Of the open row:
  std::vector<std::uint32_t> heard_;  // by WordId
  std::vector<WordId> words_;
  std::size_t tokens_ = 0;
};

}  // namespace lexigrow
