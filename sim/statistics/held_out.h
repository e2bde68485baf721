#pragma once

#include <cstddef>
#include <vector>

#include "sim/statistics/correlation.h"

namespace lexigrow {

inline constexpr std::size_t kFolds = 10;
inline constexpr std::size_t kSplits = 10;

using Columns = std::vector<std::vector<double>>;
/// The cases that are held out together.
using Fold = std::vector<std::ptrdiff_t>;
using Split = std::vector<Fold>;

/// kSplits seeded splits into kFolds folds, which keep a group's cases together. A group's cases
/// are adjacent in `groups`. There are no splits with fewer than two groups a fold.
std::vector<Split> make_splits(const std::vector<std::size_t>& groups);

/// A model's errors on each case while it was held out, as means over the splits.
struct HeldOut {
  explicit HeldOut(std::size_t cases = 0) : error(cases), absolute(cases), squared(cases) {}

  /// One split's outcome minus prediction.
  void add(std::size_t which, double residual);

  std::vector<double> error;
  std::vector<double> absolute;
  std::vector<double> squared;
};

double r_squared(Sample squared_errors, Sample outcome);
/// That, without each case in turn.
std::vector<double> leave_one_out_r_squared(Sample squared_errors, Sample outcome);

/// In R², with a jackknife interval over the cases.
Interval gain_over(const HeldOut& base, const HeldOut& model, Sample outcome);

}  // namespace lexigrow
