#include "sim/statistics/ridge.h"

#include <Eigen/Core>
#include <cmath>

#include "sim/statistics/cholesky.h"
#include "sim/statistics/dense.h"

namespace lexigrow {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Cross-products of (1, outcome, predictors) are all that a fit needs, so a fold is
/// left out by subtracting its own.
constexpr Index kOne = 0;
constexpr Index kOutcome = 1;
constexpr Index kFirstPredictor = 2;

MatrixXd cross_products(const MatrixXd& rows) {
  MatrixXd products = MatrixXd::Zero(rows.cols(), rows.cols());
  products.selfadjointView<Eigen::Lower>().rankUpdate(rows.transpose());
  return products.selfadjointView<Eigen::Lower>();
}

/// Of the rows of `test`, under the fit of the outcome to these `columns`, from the cross-products
/// `train`. The first column is the intercept's.
VectorXd residuals_of(const std::vector<Index>& columns, const MatrixXd& train,
                      const MatrixXd& test) {
  const double n = train(kOne, kOne);
  const auto size = std::ssize(columns);
  Cholesky<double> system(size);
  for (Index j = 0; j < size; ++j) {
    const auto products = train.col(columns[j]);
    for (Index i = j; i < size; ++i) system.square()(i, j) = products[columns[i]];
    system.sides()(0, j) = products[kOutcome];
    if (j == 0) continue;
    // Penalising in proportion to the variance is the same as standardising first.
    const double squares = products[columns[j]];
    const double spread = squares - products[kOne] * products[kOne] / n;
    const bool varies = spread > 1e-10 * squares;
    system.square()(j, j) += varies ? spread * static_cast<double>(size - 1) / n : 1 + squares;
  }
  const VectorXd weights = system.solve();
  VectorXd residuals = test.col(kOutcome);
  for (Index j = 0; j < size; ++j) residuals -= weights[j] * test.col(columns[j]);
  return residuals;
}

}  // namespace

std::vector<HeldOut> held_out_ridge(const Columns& predictors, Sample outcome,
                                    const std::vector<std::vector<std::size_t>>& models,
                                    const std::vector<Split>& splits) {
  const auto n = static_cast<Index>(outcome.size());
  MatrixXd data(n, kFirstPredictor + predictors.size());
  data.col(kOutcome) = VectorXd::Map(outcome.data(), n);
  for (std::size_t i = 0; i < predictors.size(); ++i) {
    data.col(kFirstPredictor + i) = VectorXd::Map(predictors[i].data(), n);
  }
  data.rowwise() -= data.row(0).eval();  // changes no fit, and keeps the sums well conditioned
  data.col(kOne).setOnes();
  const MatrixXd all = cross_products(data);

  std::vector<std::vector<Index>> columns(models.size(), {kOne});
  for (std::size_t model = 0; model < models.size(); ++model) {
    for (const std::size_t predictor : models[model])
      columns[model].push_back(kFirstPredictor + predictor);
  }
  std::vector<HeldOut> errors(models.size(), HeldOut(outcome.size()));
  std::vector<MatrixXd> rows(kFolds);
  MatrixXd lows(kFolds, data.cols());
  MatrixXd highs(kFolds, data.cols());
  for (const Split& split : splits) {
    for (Index fold = 0; fold < lows.rows(); ++fold) {
      rows[fold] = data(split[fold], Eigen::seqN(0, data.cols()));
      lows.row(fold) = rows[fold].colwise().minCoeff();
      highs.row(fold) = rows[fold].colwise().maxCoeff();
    }
    for (Index fold = 0; fold < lows.rows(); ++fold) {
      MatrixXd& test = rows[fold];
      const MatrixXd train = all - cross_products(test);
      for (Index column = kFirstPredictor; column < test.cols(); ++column) {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        for (Index other = 0; other < lows.rows(); ++other) {
          if (other == fold) continue;
          low = std::min(low, lows(other, column));
          high = std::max(high, highs(other, column));
        }
        test.col(column) = test.col(column).cwiseMax(low).cwiseMin(high);
      }
      for (std::size_t model = 0; model < models.size(); ++model) {
        const VectorXd residuals = residuals_of(columns[model], train, test);
        for (Index i = 0; i < residuals.size(); ++i)
          errors[model].add(split[fold][i], &split - splits.data(), residuals[i]);
      }
    }
  }
  return errors;
}

std::vector<Interval> standardised_slopes(const Columns& predictors, Sample outcome) {
  const auto n = static_cast<Index>(outcome.size());
  std::vector<Interval> slopes(predictors.size());
  if (outcome.size() < 2 * (predictors.size() + 1) || !(standard_deviation(outcome) > 0))
    return slopes;
  // Gram-Schmidt gives design = basis * triangle, and shows which columns add nothing.
  MatrixXd basis(n, predictors.size());
  MatrixXd triangle = MatrixXd::Zero(basis.cols(), basis.cols());
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < predictors.size(); ++i) {
    if (!(standard_deviation(predictors[i]) > 0)) continue;
    const auto rank = std::ssize(kept);
    const VectorXd column = centred(predictors[i]).normalized();
    const VectorXd shared = basis.leftCols(rank).transpose() * column;
    const VectorXd unshared = column - basis.leftCols(rank) * shared;
    if (unshared.norm() < 1e-5) continue;
    triangle.col(rank).head(rank + 1) << shared, unshared.norm();
    basis.col(rank) = unshared.normalized();
    kept.push_back(i);
  }
  const auto rank = std::ssize(kept);
  basis.conservativeResize(n, rank);
  const VectorXd y = centred(outcome).normalized();
  const MatrixXd weights =
      triangle.topLeftCorner(rank, rank).triangularView<Eigen::Upper>().solve(basis.transpose());
  const Eigen::ArrayXd leverage =
      basis.rowwise().squaredNorm().array() + 1 / static_cast<double>(n);
  const VectorXd left_out =
      (y - basis * (basis.transpose() * y)).array() / (1 - leverage).max(1e-6);
  for (Index i = 0; i < rank; ++i) {
    slopes[kept[i]] = students_interval(weights.row(i).dot(y),
                                        weights.row(i).cwiseProduct(left_out.transpose()).norm(),
                                        static_cast<double>(n - rank - 1));
  }
  return slopes;
}

}  // namespace lexigrow
