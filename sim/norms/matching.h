#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "replay/table_reader.h"
#include "sim/norms/norms.h"

namespace lexigrow {

/// The word that a user has chosen for an item and class; empty to leave the item out.
using Overrides = std::map<std::pair<std::string, std::string>, std::string>;

/// Reads an edited copy of matches.csv. Throws DataError, also for a row whose item the norms lack.
Overrides read_overrides(TableReader table, const Norms& norms);

/// Which corpus word stands for an item, and how sure that is.
struct Match {
  Item item;
  std::string word;  ///< empty if none
  std::uint64_t frequency = 0;
  std::string decision;  ///< matched, doubtful, unmatched or edited
  std::string note;
};

using Frequencies = std::unordered_map<std::string, std::uint64_t>;

std::vector<Match> match_items(const Norms& norms, const Overrides& overrides,
                               const Frequencies& frequencies);

/// A corpus word in one class. Items that share both are one such word.
struct ScoredWord {
  std::string word;
  std::string lexical_class;
  double aoa;  ///< the mean of its items' ages; NaN if none has one
  /// For questions of order: `aoa`, or -infinity or +infinity if it is censored.
  double acquired;
};

/// Sorted by word, then class.
std::vector<ScoredWord> scored_words(const std::vector<Match>& matches);

}  // namespace lexigrow
