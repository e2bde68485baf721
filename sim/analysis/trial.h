#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/measure/observe.h"
#include "sim/pool/pool.h"

namespace lexigrow {

inline constexpr const char* kAllClasses = "all";

/// The words that a variant is scored on.
struct WordList {
  struct Class {
    std::string name;
    std::vector<std::size_t> words;
  };

  std::vector<Match> matches;
  /// Sorted by word. Without norms, every admitted word, with no age.
  std::vector<ScoredWord> words;
  std::vector<Class> classes;  ///< nouns, verbs, the rest, and last kAllClasses

  [[nodiscard]] bool has_norms() const { return !matches.empty(); }
};

/// `frequencies` are those of the tracked words at the end of the input.
WordList make_word_list(const Yardstick& yardstick, const Frequencies& frequencies);

/// One checkpoint, lined up with a WordList.
struct Checkpoint {
  Observation seen;
  std::vector<std::int32_t> places;  ///< each word's index in `seen`, or kMissing
  std::vector<Measure> measures;     ///< those of `seen`, and stability, by word of the list
  /// By model, at the first threshold: in the whole vocabulary, whatever `network.within` says.
  std::vector<std::vector<double>> vocabulary_densities;

  [[nodiscard]] int month() const { return seen.month; }
  /// The first of that name, or null.
  [[nodiscard]] const Measure* find(const std::string& name) const;
  [[nodiscard]] bool is_admitted(std::size_t word) const;
};

/// One variant under one seed.
struct Trial {
  int seed = 0;
  RunSummary summary;
  std::vector<Checkpoint> checkpoints;
  std::size_t lost = 0;  ///< checkpoints with neither a record for these settings nor a snapshot
};

/// Throws DataError.
Trial load_trial(const RunFiles& files, int seed, const Settings& settings,
                 const Observer& observer, const WordList& list, Pool& pool);

}  // namespace lexigrow
