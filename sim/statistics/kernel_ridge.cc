#include "sim/statistics/kernel_ridge.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "model/random.h"
#include "sim/statistics/cholesky.h"
#include "sim/statistics/dense.h"

namespace lexigrow {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

constexpr std::array kWeights = {0.1F, 0.4F, 1.6F};

bool is_exact(const Kernel& kernel) { return kernel.rows() == kernel.cols(); }

MatrixXf landmark_rows(const MatrixXf& rows, Index fitted) {
  return rows(landmarks(fitted), Eigen::indexing::all);
}

Kernel products_with_landmarks(const MatrixXf& rows, Index fitted) {
  const MatrixXf chosen = landmark_rows(rows, fitted);
  return chosen.rows() == rows.rows() ? times_transpose(rows) : times_transpose(rows, chosen);
}

/// The kernel times the transpose of this has rows whose products approximate the kernel.
MatrixXf whitening_of(const Kernel& kernel) {
  MatrixXf among = landmark_rows(kernel, kernel.rows());
  among.diagonal().array() += 1e-3F * among.diagonal().mean() + 1e-6F;  // landmarks may coincide
  return inverse_factor(among);
}

VectorXf deviations(Sample values) { return centred(values).cast<float>(); }

void scale_rows(MatrixXf& rows) {
  rows.array().colwise() /= rows.rowwise().norm().array().max(1e-20F).eval();
}

/// Scaled so that their products are the linear kernel.
MatrixXf standardised(const Columns& predictors, Index fitted) {
  MatrixXf scores = MatrixXf::Zero(std::ssize(predictors.front()), std::ssize(predictors));
  for (Index i = 0; i < scores.cols(); ++i) {
    std::vector<double> sorted(predictors[i].begin(), predictors[i].begin() + fitted);
    std::sort(sorted.begin(), sorted.end());
    if (sorted[1] == sorted[fitted - 2]) continue;
    Eigen::VectorXd values = Eigen::VectorXd::Map(predictors[i].data(), scores.rows())
                                 .cwiseMax(sorted[1])
                                 .cwiseMin(sorted[fitted - 2]);
    values.array() -= values.head(fitted).mean();
    scores.col(i) = (values / values.head(fitted).stableNorm()).cast<float>();
  }
  return scores * std::sqrt(static_cast<float>(fitted) / static_cast<float>(scores.cols()));
}

/// Of F F', where F is triangular and has this diagonal.
double log_determinant(const VectorXf& diagonal) {
  return 2 * diagonal.cast<double>().array().log().sum();
}

/// One inverse serves every fold: its block for a fold gives that fold's errors, and the
/// likelihood of the other cases.
class ExactFit {
 public:
  ExactFit(Kernel kernel, const VectorXf& outcome) {
    kernel.diagonal().array() += 1;
    const MatrixXf inverse = inverse_factor(kernel);
    projector_ = times_transpose(inverse.transpose());
    const VectorXf sums = projector_.rowwise().sum();
    projector_.noalias() -= sums * (sums.transpose() / sums.sum());  // the intercept
    weights_ = projector_ * outcome;
    misfit_ = weights_.dot(outcome);
    log_determinant_ = std::log(sums.sum()) - log_determinant(inverse.diagonal());
  }

  /// The fold's residuals, and the other cases' restricted deviance.
  [[nodiscard]] std::pair<VectorXf, double> hold_out(const Fold& fold) const {
    const VectorXf held = weights_(fold);
    Cholesky<float> system(held.size());
    for (Index j = 0; j < held.size(); ++j) {
      for (Index i = j; i < held.size(); ++i) system.square()(i, j) = projector_(fold[i], fold[j]);
    }
    system.sides() = held.transpose();
    const VectorXf residuals = system.solve();
    const auto freedom = static_cast<double>(weights_.size() - held.size() - 1);
    return {residuals, freedom * std::log(std::max(1e-30, misfit_ - held.dot(residuals))) +
                           log_determinant_ + log_determinant(system.square().diagonal())};
  }

 private:
  MatrixXf projector_;
  VectorXf weights_;
  double misfit_;
  double log_determinant_;
};

/// The same through landmarks, as ridge regression on the kernel's whitened rows.
class LandmarkFit {
 public:
  LandmarkFit(const Kernel& kernel, const VectorXf& outcome) {
    const MatrixXf whitening = whitening_of(kernel);
    MatrixXf features = times_transpose(kernel, whitening);
    features.rowwise() -= features.colwise().mean().eval();
    MatrixXf system = times_transpose(features.transpose());
    system.diagonal().array() += 1;
    const MatrixXf inverse = inverse_factor(system);
    const auto n = static_cast<float>(kernel.rows());
    basis_.resize(inverse.rows() + 1, kernel.rows());
    basis_ << times_transpose(inverse, features),
        MatrixXf::Constant(1, kernel.rows(), 1 / std::sqrt(n));
    const VectorXf loadings = basis_ * outcome;
    weights_ = whitening.transpose() * (inverse.transpose() * loadings.head(inverse.rows()));
    residuals_ = outcome - basis_.transpose() * loadings;
    deviance_ = (n - 1) * std::log(std::max(1e-30F, residuals_.dot(outcome))) -
                log_determinant(inverse.diagonal());
  }

  /// Solves (I - hat) x = residuals over the fold, by conjugate gradients. The deviance is that of
  /// all the cases.
  [[nodiscard]] std::pair<VectorXf, double> hold_out(const Fold& fold) const {
    const MatrixXf held = basis_(Eigen::seqN(0, basis_.rows()), fold);
    VectorXf left = residuals_(fold);
    VectorXf direction = left;
    VectorXf solution = VectorXf::Zero(left.size());
    const float enough = 1e-8F * left.squaredNorm();
    for (Index step = 0; step < held.rows() && left.squaredNorm() > enough; ++step) {
      const VectorXf image = direction - held.transpose() * (held * direction);
      const float before = left.squaredNorm();
      const float length = before / direction.dot(image);
      solution += length * direction;
      left -= length * image;
      direction = left + left.squaredNorm() / before * direction;
    }
    return {solution, deviance_};
  }

  [[nodiscard]] double deviance() const { return deviance_; }
  /// Of each landmark, in a prediction that lacks its intercept.
  [[nodiscard]] const VectorXf& weights() const { return weights_; }

 private:
  VectorXf weights_;
  MatrixXf basis_;  // a column for each case; their products are the hat matrix
  VectorXf residuals_;
  double deviance_;
};

/// Each fold takes the fit with the least deviance.
template <class SomeFit>
HeldOut held_out_errors(const std::vector<SomeFit>& fits, std::size_t cases,
                        const std::vector<Split>& splits) {
  HeldOut errors(cases);
  for (const Split& split : splits) {
    for (const Fold& fold : split) {
      auto best = fits.front().hold_out(fold);
      for (std::size_t i = 1; i < fits.size(); ++i) {
        if (auto next = fits[i].hold_out(fold); next.second < best.second) best = std::move(next);
      }
      for (Index i = 0; i < best.first.size(); ++i)
        errors.add(fold[i], &split - splits.data(), best.first[i]);
    }
  }
  return errors;
}

/// With the weight of `extra` under which the cases are likeliest.
std::pair<LandmarkFit, float> likeliest_fit(const Kernel& base, const Kernel& extra,
                                            Sample outcome) {
  std::optional<std::pair<LandmarkFit, float>> best;
  const Index n = std::ssize(outcome);
  for (const float weight : kWeights) {
    LandmarkFit fit(base.topRows(n) + weight * extra.topRows(n), deviations(outcome));
    if (!best || fit.deviance() < best->first.deviance()) best.emplace(std::move(fit), weight);
  }
  return std::move(best).value();
}

}  // namespace

std::vector<Index> landmarks(Index cases) {
  constexpr Index kMostExact = 2000;
  constexpr Index kLandmarks = 768;
  std::vector<Index> chosen(cases <= kMostExact ? cases : kLandmarks);
  for (Index i = 0; i < std::ssize(chosen); ++i) chosen[i] = i * cases / std::ssize(chosen);
  return chosen;
}

Kernel linear_kernel(const Columns& predictors, Index fitted) {
  return products_with_landmarks(standardised(predictors, fitted), fitted);
}

Kernel radial_kernel(const Columns& predictors, Index fitted) {
  const MatrixXf scores = standardised(predictors, fitted);
  const VectorXf halves = scores.rowwise().squaredNorm() / 2;
  Kernel kernel = products_with_landmarks(scores, fitted);
  kernel.colwise() -= halves;
  kernel.rowwise() -= halves(landmarks(fitted)).transpose();
  return kernel.array().exp();
}

Kernel position_kernel(MatrixXf rows, Index fitted) {
  scale_rows(rows);
  rows.rowwise() -= rows.topRows(fitted).colwise().mean().eval();
  scale_rows(rows);
  return (2 * (products_with_landmarks(rows, fitted).array() - 1)).exp();
}

HeldOut held_out_kernel_ridge(const Kernel& base, const Kernel& extra, Sample outcome,
                              const std::vector<Split>& splits) {
  const Index n = std::ssize(outcome);
  if (base.cols() < n)
    return held_out_errors(std::vector{likeliest_fit(base, extra, outcome).first}, n, splits);
  std::vector<ExactFit> exact;
  exact.reserve(kWeights.size());
  for (const float weight : kWeights)
    exact.emplace_back(base.topRows(n) + weight * extra.topRows(n), deviations(outcome));
  return held_out_errors(exact, n, splits);
}

std::vector<double> kernel_ridge(const Kernel& base, const Kernel& extra, Sample outcome) {
  const auto [fit, weight] = likeliest_fit(base, extra, outcome);
  Eigen::VectorXd found = (base * fit.weights() + weight * (extra * fit.weights())).cast<double>();
  found.array() += mean(outcome) - found.head(std::ssize(outcome)).mean();
  return {found.begin(), found.end()};
}

double permutation_p(const Kernel& kernel, Sample residuals,
                     const std::vector<std::vector<std::size_t>>& strata) {
  constexpr Index kDraws = 1000;  // the first is what was observed
  // Shuffling the residuals is the same, and leaves the kernel as it is.
  const VectorXf observed = deviations(residuals);
  MatrixXf drawn = observed.replicate(1, kDraws);
  Random random(0, "permutations");
  for (const std::vector<std::size_t>& stratum : strata) {
    std::vector<std::size_t> order = stratum;
    for (Index draw = 1; draw < kDraws; ++draw) {
      random.shuffle(order);
      for (std::size_t i = 0; i < order.size(); ++i) drawn(stratum[i], draw) = observed[order[i]];
    }
  }
  const Eigen::ArrayXf likeness =
      is_exact(kernel)
          ? VectorXf(drawn.cwiseProduct(times_transpose(kernel, drawn.transpose())).colwise().sum())
          : VectorXf(
                times_transpose(drawn.transpose(), times_transpose(whitening_of(kernel), kernel))
                    .rowwise()
                    .squaredNorm());
  return static_cast<double>((likeness >= likeness[0] * (1 - 1e-5F)).count()) / kDraws;
}

}  // namespace lexigrow
