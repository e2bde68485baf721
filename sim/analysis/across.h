#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/analysis/correlations.h"
#include "sim/statistics/random_effects.h"

/// What a study has found across its variants, or across the runs that it pools.
namespace lexigrow {

/// A statistic of a variant and of the baseline, as means over seeds.
struct Difference {
  double variant = kNoValue;
  double baseline = kNoValue;
  Interval difference;  ///< its interval is over words, by a jackknife, and over seeds
  double seed_sd = kNoValue;
};

/// Over the words that both the variant and the baseline score.
struct ContrastRow : Topic {
  std::size_t n = 0;
  std::size_t seeds = 0;
  std::map<std::string, Difference> statistics;

  /// Missing values if the row's scores do not have that Statistic.
  [[nodiscard]] Difference of(const std::string& statistic) const {
    const auto found = statistics.find(statistic);
    return found == statistics.end() ? Difference() : found->second;
  }
};

/// A run's estimate of a quantity or, as the last of its Pooled rows, that of all the runs.
struct PooledRow : RunEstimate {
  std::string run;
  double study = kNoValue;  ///< from 1; shared by runs with speech or words in common
  // Of the pooled estimate:
  double studies = kNoValue;
  RandomEffects effects;
};

using Pooled = std::vector<PooledRow>;

/// A variant, with its contrasts to the first.
struct Contrasted : Subject {
  std::vector<ContrastRow> contrasts;

  /// The latest contrast up to a month, at the main threshold; null if there is none.
  [[nodiscard]] const ContrastRow* contrast_by(int month, const std::string& word_class,
                                               const std::string& measure) const;
};

/// A sentence names at most this many variants in a list.
inline constexpr std::size_t kMostNames = 3;

/// A statistic in which the variants are compared with the first, and the words for it.
struct Contrast {
  int month;
  std::string word_class;
  std::string measure;
  std::string statistic;
  std::string partner;  ///< if it is not empty, a statistic that must differ in the same way
  std::string subject;  ///< such as "r"
  const char* higher = "higher";
  const char* lower = "lower";
  const char* unit = "";  ///< such as "R² "
  /// The variants that have too little speech to be compared.
  std::function<bool(std::size_t)> is_left_out = {};
};

struct Across {
  std::vector<const Contrasted*> variants;
  std::vector<std::string> names;  ///< of the variants, in quotes
  std::span<const Pooled> pooled;  ///< empty unless the study pools independent runs

  /// If there is no such quantity, its one row has no studies.
  [[nodiscard]] Pooled find_pooled(const std::string& word_class, const std::string& measure,
                                   const std::string& statistic) const;
  /// As in "Run by run, the link is clearly positive in “A”." `runs` come from find_pooled().
  [[nodiscard]] static std::string where_clear(const Pooled& runs, const char* noun);
  /// Which variants clearly differ from the first, the largest differences first, at their latest
  /// checkpoint up to the month. A difference is clear if it stays so with its interval widened for
  /// the number of variants. Nothing if none is contrasted.
  [[nodiscard]] std::vector<std::string> differences(const Contrast& asked) const;
};

}  // namespace lexigrow
