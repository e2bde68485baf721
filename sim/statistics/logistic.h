#pragma once

#include <Eigen/Core>
#include <array>
#include <span>

#include "sim/statistics/correlation.h"

namespace lexigrow {

/// The cases of a logistic regression. Row i of `design` had `trials[i]`, of which `hits[i]` came
/// out.
struct Binomial {
  Eigen::MatrixXd design;
  Eigen::ArrayXd hits;
  Eigen::ArrayXd trials;
};

/// The likeliest weights, by Newton's steps from `weights`. Each weight has a normal prior around 0
/// with its `precision`, which keeps the fit finite when the cases are separable.
Eigen::VectorXd fit_logistic(const Binomial& cases, const Eigen::VectorXd& precision,
                             Eigen::VectorXd weights);

/// Two standardised predictors and what happened. An unused predictor is 0.
struct Case {
  double first = 0;
  double second = 0;
  bool happened = false;
};

/// Logistic regression with a standard normal prior on each slope.
class Logistic {
 public:
  /// Starts from the last fit. The cases must include both outcomes.
  void fit(std::span<const Case> cases);

  [[nodiscard]] double log_odds(const Case& one) const {
    return weights_[0] + weights_[1] * one.first + weights_[2] * one.second;
  }
  /// The mean, in nats.
  [[nodiscard]] double log_loss(std::span<const Case> cases) const;
  /// The area under the ROC curve; NaN unless the cases include both outcomes.
  [[nodiscard]] double auc(std::span<const Case> cases) const;
  /// How far that falls without each case; empty if it is NaN.
  [[nodiscard]] std::vector<double> auc_influences(std::span<const Case> cases) const;

 private:
  Eigen::Vector3d weights_ = Eigen::Vector3d::Zero();
};

}  // namespace lexigrow
