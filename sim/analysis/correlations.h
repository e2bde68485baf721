#pragma once

#include <string>
#include <vector>

#include "sim/analysis/prose.h"
#include "sim/analysis/seeds.h"

namespace lexigrow {

inline constexpr const char* kLogFrequency = "log_frequency";
inline constexpr const char* kLogDiversity = "log_diversity";

// The reasons for which there is too little speech for a measure.
inline constexpr const char* kSaturated = "saturated";
inline constexpr const char* kNearChance = "near_chance";

/// Which correlation a row is about.
struct Topic {
  int month = 0;
  std::string word_class;
  std::string measure;
  double threshold = kNoValue;
  std::string against;

  /// Whether it has this threshold, or is of a measure that has none.
  [[nodiscard]] bool is_at(double wanted) const {
    return std::isnan(threshold) || threshold == wanted;
  }
};

struct CorrelationRow : Topic, Correlation {
  std::string carried_by;         ///< the word that carries the correlation, if one does
  std::string too_little_speech;  ///< the reason; if there is one, the row has no direction
};

/// The measures that are correlated, under their names and transforms for that.
/// All are missing for a word that is not admitted, so the baseline has the same words as the rest.
std::vector<Measure> correlates(const Checkpoint& checkpoint);

/// For every class. With `only`, for the words that it marks and only against age of acquisition.
std::vector<CorrelationRow> correlations_at(const Checkpoint& checkpoint, const WordList& list,
                                            const std::vector<bool>* only = nullptr);

/// The names of kEachCoefficient in the tables.
inline constexpr std::array kCoefficientNames = {"r", "rho", "partial_r", "partial_rho"};

/// Those coefficients of each correlated measure with age of acquisition. `list` must outlive them.
std::vector<WordScores> correlation_scores(const Checkpoint& checkpoint, const WordList& list);

/// A correlation over the seeds that have it, by the rule of Seeds.
struct SummaryRow : Topic, Association {
  std::size_t seeds = 0;
  double n = 0;
  double r_sd = kNoValue;
  // Each of these is given if it holds under half of the seeds or more.
  std::string too_little_speech;
  std::string carried_by;
  double r_without = kNoValue;  ///< r without the word that carries it
};

SummaryRow summarise(Seeds<CorrelationRow> seeds);

}  // namespace lexigrow
