#pragma once

#include <map>
#include <vector>

#include "base/pool.h"
#include "sim/analysis/across.h"

namespace lexigrow {

/// The WordScores that the analyses have given of a variant.
struct VariantScores {
  using BySeed = std::vector<WordScores>;

  const WordList* list = nullptr;
  bool are_resamples = false;  ///< its seeds
  std::size_t repeats = 1;     ///< the seeds that each added score stands for
  std::map<int, std::vector<BySeed>> by_month;

  /// Takes one seed's scores at a month.
  void add(int month, std::vector<WordScores> scores);
};

/// Those of every listed analysis.
const std::vector<Statistic>& contrasted_statistics();

/// For the classes and measures that both have, each at one of its months. Seeds are paired in
/// order.
std::vector<ContrastRow> contrast_months(const VariantScores& variant, int month,
                                         const VariantScores& baseline, int baseline_month);
/// At each month that both have.
std::vector<ContrastRow> contrast(const VariantScores& variant, const VariantScores& baseline,
                                  Pool& pool);

}  // namespace lexigrow
