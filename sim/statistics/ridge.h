#pragma once

#include <cstddef>
#include <vector>

#include "sim/statistics/correlation.h"

namespace lexigrow {

inline constexpr std::size_t kFolds = 10;
inline constexpr std::size_t kSplits = 10;

/// Each model's held-out R², pooled over kFolds folds and averaged over kSplits seeded splits that
/// all models share. A model lists columns of `predictors`. NaN with fewer than two cases a fold.
///
/// Ridge regression on predictors standardised within the training folds. The penalty is the number
/// of predictors, which is the prior that they explain half the variance between them. It is fixed,
/// so nothing is selected on the data. Held-out predictors are clamped to the training range: while
/// a density is almost constant, one word's would otherwise be extrapolated a long way.
std::vector<double> held_out_r2(const std::vector<std::vector<double>>& predictors, Sample outcome,
                                const std::vector<std::vector<std::size_t>>& models);

}  // namespace lexigrow
