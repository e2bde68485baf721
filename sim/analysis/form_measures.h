#pragma once

#include <vector>

#include "sim/analysis/residuals.h"

/// What is measured of one child's form. docs/children.md defines both.
namespace lexigrow {

/// By form, from 0 to 100: its share of words among the forms of its age. Where those are few, the
/// nearest ages join in, adjusted for the growth between them. NaN if there are too few in all.
std::vector<double> percentiles(const Forms& forms);

/// For each of the forms of `residuals`: how far the words that it has beyond expectation lie near
/// one another. `cosines` are those of the items.
std::vector<double> cohesions(const Residuals& residuals, const Eigen::MatrixXf& cosines);

}  // namespace lexigrow
