#pragma once

#include <array>
#include <span>

#include "sim/statistics/correlation.h"

namespace lexigrow {

/// Two standardised predictors and what happened. An unused predictor is 0.
struct Case {
  double first = 0;
  double second = 0;
  bool happened = false;
};

/// Logistic regression with a standard normal prior on each slope, which keeps the fit finite when
/// the cases are separable.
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
  std::array<double, 3> weights_ = {};
};

}  // namespace lexigrow
