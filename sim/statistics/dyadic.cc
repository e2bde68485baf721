#include "sim/statistics/dyadic.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace lexigrow {
namespace {

using Eigen::Index;

/// Leaves in the first columns what the groups and the controls do not explain. Returns how many
/// parameters that took.
Index remove_controls(Dyads& dyads) {
  Eigen::MatrixXd& values = dyads.values;
  Index groups = 0;
  for (Index start = 0, end = 0; start < values.rows(); start = end, ++groups) {
    while (end < values.rows() && dyads.members[end].group == dyads.members[start].group) ++end;
    auto group = values.middleRows(start, end - start);
    group.rowwise() -= group.colwise().mean().eval();
  }
  const auto controls = values.rightCols(values.cols() - Dyads::kFirstControl);
  Eigen::MatrixXd products = controls.transpose() * values;
  auto among_controls = products.rightCols(controls.cols());
  among_controls.diagonal().array() += 1e-9;  // for a control that repeats others, or is constant
  among_controls.diagonal() *= 1 + 1e-9;
  const Eigen::MatrixXd slopes =
      among_controls.ldlt().solve(products.leftCols<Dyads::kFirstControl>());
  values.leftCols<Dyads::kFirstControl>() -= controls * slopes;
  return groups + controls.cols();
}

/// The variance of a sum over pairs, in which those that share a member may covary.
class DyadicSum {
 public:
  DyadicSum(Index sums, std::size_t members) : by_member(Eigen::ArrayXXd::Zero(sums, members)) {}

  /// `terms` has the pair's term in each of several sums.
  void add(const Dyads::Members& pair, const auto& terms) {
    by_member.col(pair.first) += terms;
    by_member.col(pair.second) += terms;
    if_independent += terms.square().sum();
  }
  /// Added up over the sums. In small samples the formula can fall below that for independent
  /// pairs.
  [[nodiscard]] double variance() const {
    return std::max(if_independent, by_member.square().sum() - if_independent);
  }

  Eigen::ArrayXXd by_member;
  double if_independent = 0;
};

}  // namespace

DyadicCorrelation correlate_dyads(Dyads dyads) {
  constexpr std::size_t kFewestMembers = 20;
  DyadicCorrelation found;
  std::vector<bool> is_paired(dyads.most_members);
  for (const Dyads::Members& pair : dyads.members)
    is_paired[pair.first] = is_paired[pair.second] = true;
  found.members = std::count(is_paired.begin(), is_paired.end(), true);
  if (found.members < kFewestMembers) return found;
  const auto pairs = static_cast<double>(dyads.members.size());
  const auto parameters = static_cast<double>(remove_controls(dyads) + 1);
  auto left = dyads.values.leftCols<Dyads::kFirstControl>();
  const Eigen::RowVector4d sizes = left.colwise().norm();
  if (pairs < 3 * parameters || !(sizes.minCoeff() > 1e-5)) return found;
  left.array().rowwise() /= sizes.array();
  const auto x = left.col(Dyads::kX).array();
  const auto y = left.col(Dyads::kY).array();
  const double r = (x * y).sum();
  const double halves = std::max(0.0, left.col(Dyads::kOneHalf).dot(left.col(Dyads::kOtherHalf)));
  found.reliability = 2 * halves / (1 + halves);
  found.points = left.leftCols<2>() * std::sqrt(pairs);

  const Index folds = dyads.shifts.rows();
  DyadicSum over_members(1, dyads.most_members);
  DyadicSum leverage(1, dyads.most_members);
  DyadicSum over_both(folds, dyads.most_members);
  Eigen::ArrayXd by_fold = Eigen::ArrayXd::Zero(folds);
  Eigen::ArrayXd terms(folds);
  for (Index i = 0; i < x.size(); ++i) {
    const Dyads::Members& pair = dyads.members[i];
    over_members.add(pair,
                     Eigen::Array<double, 1, 1>(x[i] * y[i] - r * (x[i] * x[i] + y[i] * y[i]) / 2));
    leverage.add(pair, Eigen::Array<double, 1, 1>(x[i] * x[i]));
    terms = dyads.shifts.col(i).cast<double>() * ((x[i] - r * y[i]) / sizes[Dyads::kY]);
    over_both.add(pair, terms);
    by_fold += terms;
  }
  // The variance over members already holds the part of that over cases which `over_both` measures.
  const double over_cases = std::max(0.0, by_fold.square().sum() - over_both.variance()) *
                            static_cast<double>(folds - 1) / static_cast<double>(folds);
  const double variance = over_members.variance() * pairs / (pairs - parameters) + over_cases;
  // As many members as would carry x equally, by Satterthwaite's rule.
  const double freedom = std::max(1.0, std::round(4 / leverage.by_member.square().sum()) - 1);
  const double z = std::atanh(r);
  const double error = std::sqrt(variance) / (1 - r * r);
  const Interval in_z = students_interval(z, error, freedom);
  found.r = {r, std::tanh(in_z.low), std::tanh(in_z.high), freedom};
  found.p = std::isnan(z / error) ? kUndefined : students_p(z / error, freedom);
  for (const double influence : over_members.by_member.row(0))
    found.left_out.push_back(r - influence);
  return found;
}

}  // namespace lexigrow
