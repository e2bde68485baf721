#include "sim/statistics/logistic.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace lexigrow {

Eigen::VectorXd fit_logistic(const Binomial& cases, const Eigen::VectorXd& precision,
                             Eigen::VectorXd weights) {
  const Eigen::MatrixXd& design = cases.design;
  for (int iteration = 0; iteration < 100; ++iteration) {
    const Eigen::ArrayXd p = 1 / (1 + (-design * weights).array().exp());
    const Eigen::ArrayXd variance = cases.trials * p * (1 - p);
    Eigen::MatrixXd information = precision.asDiagonal();
    for (Eigen::Index column = 0; column < design.cols(); ++column) {
      const Eigen::Index rest = design.cols() - column;
      information.col(column).tail(rest) +=
          design.rightCols(rest).transpose() * (variance * design.col(column).array()).matrix();
    }
    const Eigen::VectorXd step =
        information.llt().solve(design.transpose() * (cases.hits - cases.trials * p).matrix() -
                                precision.cwiseProduct(weights));
    weights += step / std::max(1.0, step.norm());  // a long Newton step can overshoot
    if (step.norm() < 1e-3) break;                 // which leaves an error of about its square
  }
  return weights;
}

void Logistic::fit(std::span<const Case> cases) {
  const Eigen::Index count = std::ssize(cases);
  Binomial all{Eigen::MatrixXd(count, 3), Eigen::ArrayXd(count), Eigen::ArrayXd::Ones(count)};
  for (Eigen::Index i = 0; i < count; ++i) {
    all.design.row(i) << 1, cases[i].first, cases[i].second;
    all.hits[i] = cases[i].happened ? 1 : 0;
  }
  weights_ = fit_logistic(all, Eigen::Vector3d(0, 1, 1), weights_);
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

std::vector<double> Logistic::auc_influences(std::span<const Case> cases) const {
  const double area = auc(cases);
  if (std::isnan(area)) return {};
  std::array<std::vector<double>, 2> scores;  // by outcome
  for (const Case& one : cases) scores[one.happened ? 1 : 0].push_back(log_odds(one));
  for (std::vector<double>& outcome : scores) std::sort(outcome.begin(), outcome.end());
  std::vector<double> influences;
  for (const Case& one : cases) {
    const std::vector<double>& others = scores[one.happened ? 0 : 1];
    const auto [first, end] = std::equal_range(others.begin(), others.end(), log_odds(one));
    const double above = static_cast<double>((first - others.begin()) + (end - others.begin())) /
                         static_cast<double>(2 * others.size());
    const auto peers = static_cast<double>(cases.size() - others.size() - 1);
    influences.push_back(((one.happened ? above : 1 - above) - area) / std::max(1.0, peers));
  }
  return influences;
}

}  // namespace lexigrow
