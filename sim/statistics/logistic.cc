#include "sim/statistics/logistic.h"

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <vector>

namespace lexigrow {

void Logistic::fit(std::span<const Case> cases) {
  Eigen::Map<Eigen::Vector3d> weights(weights_.data());
  const Eigen::Vector3d prior(0, 1, 1);
  for (int iteration = 0; iteration < 100; ++iteration) {
    Eigen::Vector3d gradient = -prior.cwiseProduct(weights);
    Eigen::Matrix3d information = prior.asDiagonal();
    for (const Case& one : cases) {
      const Eigen::Vector3d x(1, one.first, one.second);
      const double p = 1 / (1 + std::exp(-log_odds(one)));
      gradient += ((one.happened ? 1 : 0) - p) * x;
      information.noalias() += p * (1 - p) * x * x.transpose();
    }
    const Eigen::Vector3d step = information.inverse() * gradient;
    weights += step / std::max(1.0, step.norm());  // a long Newton step can overshoot
    if (step.norm() < 1e-3) break;                 // which leaves an error of about its square
  }
}

double Logistic::log_loss(std::span<const Case> cases) const {
  double total = 0;
  for (const Case& one : cases) {
    total += std::log1p(std::exp(one.happened ? -log_odds(one) : log_odds(one)));
  }
  return total / static_cast<double>(cases.size());
}

double Logistic::auc(std::span<const Case> cases) const {
  std::vector<double> scores;
  scores.reserve(cases.size());
  for (const Case& one : cases) scores.push_back(log_odds(one));
  const std::vector<double> ranked = ranks(scores);
  double hits = 0;
  double rank_sum = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (!cases[i].happened) continue;
    ++hits;
    rank_sum += ranked[i];
  }
  const double pairs = hits * (static_cast<double>(cases.size()) - hits);
  return pairs > 0 ? (rank_sum - hits * (hits + 1) / 2) / pairs : kUndefined;
}

}  // namespace lexigrow
