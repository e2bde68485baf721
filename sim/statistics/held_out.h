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

/// A model's errors on each case while it was held out.
struct HeldOut {
  explicit HeldOut(std::size_t cases = 0)
      : error(cases), absolute(cases), squared(cases), by_split(cases) {}

  /// Takes a case's outcome minus its prediction, under the split with this number.
  void add(std::size_t which, std::size_t split, double residual);

  // Means over the splits:
  std::vector<double> error;
  std::vector<double> absolute;
  std::vector<double> squared;
  std::vector<std::array<float, kSplits>> by_split;
};

/// How far from a prediction 95% of new cases lie, by the rule of conformal prediction.
double prediction_margin(const HeldOut& errors);

double r_squared(Sample squared_errors, Sample outcome);
/// That, without each case in turn.
std::vector<double> leave_one_out_r_squared(Sample squared_errors, Sample outcome);

/// In R². Its interval is over the cases, both as they are predicted and as they train the models.
Interval gain_over(const HeldOut& base, const HeldOut& model, Sample outcome);

}  // namespace lexigrow
