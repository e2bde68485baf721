#pragma once

#include <Eigen/Core>
#include <vector>

#include "sim/statistics/held_out.h"

namespace lexigrow {

/// How alike each case is to each landmark. None is made from the outcome. Only the first `fitted`
/// cases give landmarks, means and ranges, so a further case changes no other row.
using Kernel = Eigen::MatrixXf;

/// All the cases, which makes everything here exact, or, where there are so many that their cube
/// would be slow, some that are spread evenly among them. That is Nyström's approximation, whose
/// cost grows only as the cases do.
std::vector<Eigen::Index> landmarks(Eigen::Index cases);

/// With it, kernel ridge is the regression of held_out_ridge(). Each predictor's two extremes are
/// clamped to the next, as they would be when held out.
Kernel linear_kernel(const Columns& predictors, Eigen::Index fitted);

/// exp(-mean squared difference / 2) of the same standardised predictors.
Kernel radial_kernel(const Columns& predictors, Eigen::Index fitted);

/// exp(2 (cos - 1)) between rows, once they are scaled to length 1 and centred.
Kernel position_kernel(Eigen::MatrixXf rows, Eigen::Index fitted);

/// Kernel ridge on `base` + w `extra`, with a penalty of 1 and a free intercept. Each fold's w is
/// that of three under which its training cases are likeliest; with landmarks, one w is chosen so
/// for all folds.
HeldOut held_out_kernel_ridge(const Kernel& base, const Kernel& extra, Sample outcome,
                              const std::vector<Split>& splits);

/// What that regression, on all the cases that have an `outcome`, predicts for every case.
std::vector<double> kernel_ridge(const Kernel& base, const Kernel& extra, Sample outcome);

/// Whether cases that are alike have like residuals, against 999 shuffles of the kernel's cases
/// within their strata.
double permutation_p(const Kernel& kernel, Sample residuals,
                     const std::vector<std::vector<std::size_t>>& strata);

}  // namespace lexigrow
