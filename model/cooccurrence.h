#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/sparse.h"
#include "model/vocabulary.h"

namespace lexigrow {

/// Co-occurrence counts of all words, by WordId, with each row's columns in order.
///
/// New pairs wait in a buffer and are merged in bulk, which is several times faster than a hash
/// table. A merge makes a new matrix, so checkpoints share the counts instead of copying them.
class Cooccurrence {
 public:
  explicit Cooccurrence(std::shared_ptr<const Counts> counts) : merged_(std::move(counts)) {}

  void add(WordId word, WordId context) { pending_.push_back({word, context}); }

  /// Merges if enough pairs wait. `words` is the size of the vocabulary.
  void merge_if_due(std::size_t words);
  /// Multiplies every count so far.
  void decay(std::size_t words, double factor);
  /// Everything added so far, with `words` rows.
  std::shared_ptr<const Counts> counts(std::size_t words);

  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  struct Pair {
    WordId word;
    WordId context;
  };

  /// Sorts the pending pairs' contexts by word, and returns where each word's end.
  std::vector<std::size_t> group_pending(std::size_t words);
  std::shared_ptr<Counts> merge(std::size_t words);

  std::shared_ptr<const Counts> merged_;
  std::vector<Pair> pending_;
  std::vector<WordId> contexts_by_word_;
  double seconds_ = 0;
};

/// The counts among `words`, renumbered by their place in that list.
Counts restrict_counts(const Counts& counts, std::span<const WordId> words);

/// A decayed count below this is forgotten: one meeting is, after one half-life.
inline constexpr double kRemembered = 0.5;

/// For each admitted word, how many admitted words it has co-occurred with, itself included.
std::vector<std::int32_t> contextual_diversity(const Counts& counts, const WordTallies& tallies);

}  // namespace lexigrow
