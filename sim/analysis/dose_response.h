#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/analysis/checkpoint.h"
#include "sim/statistics/correlation.h"

namespace lexigrow {

/// How the number of times that a word has been heard bears on whether children know it, as it is
/// found between the words of one run. docs/vocabulary.md has the method.
class DoseResponse {
 public:
  /// The words that share one fit: a large class, or all the small ones.
  struct Group {
    std::string word_class;  ///< kAllClasses for the small ones
    /// How many months earlier a word is learnt for each unit of log frequency. It may be negative.
    double months = 0;
    double standard_error = 0;
    double freedom = 0;
    double steepness = 0;  ///< log odds for each month of age
  };

  /// A word that has an age, or is censored.
  struct Word {
    std::size_t place;  ///< in the list
    std::size_t group;
    /// Its age or, if it is censored, the median of what the fit gives for its side of the norms.
    double age;
    int censoring = 0;    ///< -1 if it is known at the youngest age, and 1 if not by the oldest
    double midpoint = 0;  ///< the age at which the fit gives it even odds
  };

  /// Nothing if too few words have ages, or too few checkpoints lie within those.
  static std::optional<DoseResponse> fit(const WordList& list,
                                         std::span<const Checkpoint> checkpoints);

  /// From 0 to 1: how far a word is known at an age. An age in the norms says only in which month
  /// the word was learnt, so this rises evenly through that month.
  [[nodiscard]] double known(const Word& word, double age) const;

  int youngest = 0;  ///< the month before the norms' first age
  int oldest = 0;
  std::vector<Group> groups;
  std::vector<Word> words;
};

}  // namespace lexigrow
