#pragma once

#include <cstddef>
#include <vector>

#include "sim/statistics/held_out.h"

namespace lexigrow {

/// Each model's held-out errors. A model lists columns of `predictors`.
///
/// Ridge regression on predictors standardised within the training folds. The penalty is the number
/// of predictors, which is the prior that they explain half the variance between them. It is fixed,
/// so nothing is selected on the data. Held-out predictors are clamped to the training range: while
/// a density is almost constant, one word's would otherwise be extrapolated a long way.
std::vector<HeldOut> held_out_ridge(const Columns& predictors, Sample outcome,
                                    const std::vector<std::vector<std::size_t>>& models,
                                    const std::vector<Split>& splits);

/// Least squares with every variable standardised, and intervals that allow unequal variances
/// (HC3). Missing for a predictor that is constant, or that the earlier ones determine.
std::vector<Interval> standardised_slopes(const Columns& predictors, Sample outcome);

}  // namespace lexigrow
