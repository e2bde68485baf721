#include "sim/statistics/ridge.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>
#include <numeric>

#include "model/random.h"

namespace lexigrow {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Cross-products of (1, outcome, predictors) are all that a fit or its test needs, so a fold is
/// left out by subtracting its own.
constexpr Index kOne = 0;
constexpr Index kOutcome = 1;
constexpr Index kFirstPredictor = 2;

void cross_products(const MatrixXd& rows, MatrixXd& products) {
  products.resize(rows.cols(), rows.cols());
  for (Index j = 0; j < rows.cols(); ++j) {
    for (Index i = 0; i <= j; ++i) products(i, j) = products(j, i) = rows.col(i).dot(rows.col(j));
  }
}

/// Fits one model again and again without allocating.
class Fit {
 public:
  explicit Fit(const std::vector<std::size_t>& model)
      : columns_{kOne, kOutcome},
        system_(model.size(), model.size()),
        slopes_(model.size()),
        weights_(model.size() + kFirstPredictor) {
    for (const std::size_t predictor : model) columns_.push_back(kFirstPredictor + predictor);
  }

  /// The squared error on `test` of the fit to `train`.
  double error(const MatrixXd& train, const MatrixXd& test) {
    const double n = train(kOne, kOne);
    const auto covariance = [&](Index a, Index b) {
      return train(a, b) - train(a, kOne) * train(b, kOne) / n;
    };
    const Index size = slopes_.size();
    for (Index j = 0; j < size; ++j) {
      const Index column = columns_[kFirstPredictor + j];
      for (Index i = j; i < size; ++i)
        system_(i, j) = covariance(columns_[kFirstPredictor + i], column);
      // Penalising in proportion to the variance is the same as standardising first.
      const bool varies = system_(j, j) > 1e-10 * train(column, column);
      system_(j, j) = varies ? system_(j, j) * (1 + static_cast<double>(size) / n) : 1;
      slopes_[j] = varies ? covariance(column, kOutcome) : 0;
    }
    Eigen::LLT<Eigen::Ref<MatrixXd>>(system_).solveInPlace(slopes_);

    // A residual is these weights times (1, outcome, predictors).
    weights_ << train(kOutcome, kOne) / n, -1, slopes_;
    for (Index j = 0; j < size; ++j) {
      weights_[kOne] -= slopes_[j] * train(columns_[kFirstPredictor + j], kOne) / n;
    }
    double total = 0;
    for (Index j = 0; j < weights_.size(); ++j) {
      for (Index i = 0; i < weights_.size(); ++i) {
        total += weights_[i] * weights_[j] * test(columns_[i], columns_[j]);
      }
    }
    return total;
  }

 private:
  std::vector<Index> columns_;
  MatrixXd system_;
  VectorXd slopes_;
  VectorXd weights_;
};

}  // namespace

std::vector<double> held_out_r2(const std::vector<std::vector<double>>& predictors, Sample outcome,
                                const std::vector<std::vector<std::size_t>>& models) {
  const auto n = static_cast<Index>(outcome.size());
  const double spread = standard_deviation(outcome);
  std::vector<double> r2(models.size(), kUndefined);
  if (outcome.size() < 2 * kFolds || !(spread > 0)) return r2;

  MatrixXd data(n, kFirstPredictor + predictors.size());
  data.col(kOutcome) = VectorXd::Map(outcome.data(), n);
  for (std::size_t i = 0; i < predictors.size(); ++i) {
    data.col(kFirstPredictor + i) = VectorXd::Map(predictors[i].data(), n);
  }
  data.rowwise() -= data.row(0).eval();  // changes no fit, and keeps the sums well conditioned
  data.col(kOne).setOnes();
  MatrixXd all;
  cross_products(data, all);

  std::vector<Fit> fits(models.begin(), models.end());
  std::vector<double> errors(models.size());
  std::vector<Index> order(n);
  MatrixXd shuffled;
  MatrixXd rows;
  MatrixXd lows(kFolds, data.cols());
  MatrixXd highs(kFolds, data.cols());
  MatrixXd test;
  MatrixXd train;
  for (std::size_t split = 0; split < kSplits; ++split) {
    std::iota(order.begin(), order.end(), 0);
    Random(split, "folds").shuffle(order);
    shuffled = data(order, Eigen::all);
    const auto fold_rows = [&](Index fold) {
      constexpr Index kCount = kFolds;
      return shuffled.middleRows(n * fold / kCount, n * (fold + 1) / kCount - n * fold / kCount);
    };
    for (Index fold = 0; fold < lows.rows(); ++fold) {
      lows.row(fold) = fold_rows(fold).colwise().minCoeff();
      highs.row(fold) = fold_rows(fold).colwise().maxCoeff();
    }
    for (Index fold = 0; fold < lows.rows(); ++fold) {
      rows = fold_rows(fold);
      cross_products(rows, test);
      train = all - test;
      for (Index column = kFirstPredictor; column < rows.cols(); ++column) {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        for (Index other = 0; other < lows.rows(); ++other) {
          if (other == fold) continue;
          low = std::min(low, lows(other, column));
          high = std::max(high, highs(other, column));
        }
        rows.col(column) = rows.col(column).cwiseMax(low).cwiseMin(high);
      }
      cross_products(rows, test);
      for (std::size_t model = 0; model < fits.size(); ++model)
        errors[model] += fits[model].error(train, test);
    }
  }
  const double total = spread * spread * static_cast<double>(n - 1) * kSplits;
  for (std::size_t model = 0; model < r2.size(); ++model) r2[model] = 1 - errors[model] / total;
  return r2;
}

}  // namespace lexigrow
