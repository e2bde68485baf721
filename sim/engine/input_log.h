#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/playlist/feed.h"
#include "sim/store/snapshot.h"

namespace lexigrow {

/// Keeps account of what a run hears, and checks it against what the same run heard before it
/// was interrupted.
class InputLog {
 public:
  /// The run starts from checkpoint `resumed_at`, or 0, having heard `so_far`. `expected` is the
  /// account in its latest snapshot, which may be a later one. The input accounts for the months
  /// from `input_from`.
  InputLog(const Lexicon& lexicon, int resumed_at, InputHistory so_far, InputHistory expected,
           int input_from);

  /// Closes the months before `month`. Throws DataError if the speech in one has changed, except
  /// that the month in which a run ended may go on.
  void advance(int month);
  void note(const Utterance& utterance);
  /// Closes every month, at the last checkpoint. Throws DataError.
  void finish(int month);

  /// As of checkpoint `month`.
  [[nodiscard]] InputHistory heard(int month) const;
  void forget_sources() {
    sources_.clear();
    source_ = nullptr;
  }

 private:
  const Lexicon& lexicon_;
  int resumed_at_;
  InputHistory heard_;
  InputHistory expected_;
  std::map<std::pair<std::string, std::string>, std::uint64_t> sources_;
  std::uint64_t* source_ = nullptr;
  std::vector<std::uint64_t> word_hashes_;  // by TokenId; 0 until needed
  int month_;                               // the open one
  bool goes_on_ = false;  // it is the last month expected, and all of that has been heard
  std::uint64_t digest_ = 0;
  std::uint64_t tokens_ = 0;
};

}  // namespace lexigrow
