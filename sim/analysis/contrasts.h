#pragma once

#include <map>
#include <vector>

#include "sim/analysis/correlations.h"

namespace lexigrow {

/// What a contrast needs of a variant.
struct VariantMeasures {
  const WordList* list = nullptr;
  /// By month, then seed: the correlates().
  std::map<int, std::vector<std::vector<Measure>>> measures;

  void add(const RunRecords& records);
};

/// A variant's r with age of acquisition minus the baseline's, over the words that both score.
struct ContrastRow {
  std::size_t variant = 0;
  Topic topic;
  std::size_t n = 0;
  std::size_t seeds = 0;
  double r = kNoValue;
  double r_baseline = kNoValue;
  Interval difference;  ///< the mean over seeds, with a jackknife interval over words
  double seed_sd = kNoValue;
};

/// For the months, classes and measures that both have. Seeds are paired in order.
std::vector<ContrastRow> contrast(std::size_t variant, const VariantMeasures& own,
                                  const VariantMeasures& baseline);

}  // namespace lexigrow
