#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

#include "sim/statistics/correlation.h"

namespace lexigrow {

/// Pairs of members, each with an x, and a y that has been estimated from a sample of cases.
struct Dyads {
  struct Members {
    std::int32_t first;
    std::int32_t second;
    std::int32_t group;  ///< a group's pairs are adjacent
  };
  /// The columns of `values`: x, y, y in each half of the cases, and then any controls.
  enum Column { kX, kY, kOneHalf, kOtherHalf, kFirstControl };

  std::size_t most_members = 0;
  std::vector<Members> members;
  Eigen::MatrixXd values;
  /// A column for each pair: how far its y falls without each fold of the cases, less the mean.
  Eigen::MatrixXf shifts;
};

struct DyadicCorrelation {
  std::size_t members = 0;  ///< that are in a pair
  Interval r;
  double p = kUndefined;
  /// Of y beyond the controls: the halves' correlation, stepped up by Spearman and Brown's formula.
  double reliability = kUndefined;
  std::vector<double> left_out;  ///< r without each member, to a first approximation
  Eigen::MatrixX2d points;       ///< x and y beyond the controls, in standard units
};

/// The partial correlation of x and y, given the groups and the controls. Its variance allows for
/// pairs that share a member (Aronow, Samii & Assenova 2015), and adds the variance over cases as
/// in two-way clustering (Cameron, Gelbach & Miller 2011). With too few pairs, it is undefined.
DyadicCorrelation correlate_dyads(Dyads dyads);

}  // namespace lexigrow
