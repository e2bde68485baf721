#include "sim/statistics/kernel_ridge.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "model/random.h"
#include "sim/statistics/products.h"

namespace lexigrow {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

void scale_rows(MatrixXf& rows) {
  rows.array().colwise() /= rows.rowwise().norm().array().max(1e-20F).eval();
}

double log_determinant(const Eigen::LLT<MatrixXf>& factor) {
  return 2 * factor.matrixLLT().diagonal().cast<double>().array().log().sum();
}

/// One inverse serves every fold: its block for a fold gives that fold's errors, and the
/// likelihood of the other cases.
class KernelFit {
 public:
  KernelFit(Kernel kernel, const VectorXf& outcome) {
    kernel.diagonal().array() += 1;
    const Eigen::LLT<MatrixXf> factor(kernel);
    projector_ = products_of_rows(
        MatrixXf(factor.matrixU().solve(MatrixXf::Identity(kernel.rows(), kernel.cols()))));
    const VectorXf sums = projector_.rowwise().sum();
    projector_.noalias() -= sums * (sums.transpose() / sums.sum());  // the intercept
    weights_ = projector_ * outcome;
    misfit_ = weights_.dot(outcome);
    log_determinant_ = log_determinant(factor) + std::log(sums.sum());
  }

  /// The fold's residuals, and the other cases' restricted deviance.
  [[nodiscard]] std::pair<VectorXf, double> hold_out(const Fold& fold) const {
    const Eigen::LLT<MatrixXf> factor(projector_(fold, fold));
    const VectorXf own = weights_(fold);
    const VectorXf residuals = factor.solve(own);
    const auto freedom = static_cast<double>(weights_.size() - own.size() - 1);
    return {residuals, freedom * std::log(std::max(1e-30, misfit_ - own.dot(residuals))) +
                           log_determinant_ + log_determinant(factor)};
  }

 private:
  MatrixXf projector_;
  VectorXf weights_;
  double misfit_;
  double log_determinant_;
};

}  // namespace

Kernel linear_kernel(const Columns& predictors) {
  const auto n = std::ssize(predictors.front());
  MatrixXf scores = MatrixXf::Zero(n, std::ssize(predictors));
  for (Index i = 0; i < scores.cols(); ++i) {
    std::vector<double> values = predictors[i];
    std::vector<double> sorted = values;
    std::sort(sorted.begin(), sorted.end());
    for (double& value : values) value = std::clamp(value, sorted[1], sorted[n - 2]);
    if (sorted[1] < sorted[n - 2]) scores.col(i) = centred(values).cast<float>().stableNormalized();
  }
  return products_of_rows(scores) * (static_cast<float>(n) / static_cast<float>(scores.cols()));
}

Kernel radial_kernel(const Columns& predictors) {
  Kernel kernel = linear_kernel(predictors);
  const VectorXf halves = kernel.diagonal() / 2;
  kernel.colwise() -= halves;
  kernel.rowwise() -= halves.transpose();
  return kernel.array().exp();
}

Kernel position_kernel(MatrixXf rows) {
  scale_rows(rows);
  rows.rowwise() -= rows.colwise().mean().eval();
  scale_rows(rows);
  return (2 * (products_of_rows(rows).array() - 1)).exp();
}

HeldOut held_out_kernel_ridge(const Kernel& base, const Kernel& extra, Sample outcome,
                              const std::vector<Split>& splits) {
  std::vector<KernelFit> fits;
  for (const float weight : {0.1F, 0.4F, 1.6F})
    fits.emplace_back(base + weight * extra, centred(outcome).cast<float>());
  HeldOut errors(outcome.size());
  for (const Split& split : splits) {
    for (const Fold& fold : split) {
      auto best = fits.front().hold_out(fold);
      for (std::size_t i = 1; i < fits.size(); ++i) {
        if (auto next = fits[i].hold_out(fold); next.second < best.second) best = std::move(next);
      }
      for (Index i = 0; i < best.first.size(); ++i) errors.add(fold[i], best.first[i]);
    }
  }
  return errors;
}

double permutation_p(const Kernel& kernel, Sample residuals,
                     const std::vector<std::vector<std::size_t>>& strata) {
  constexpr Index kDraws = 1000;  // the first is what was observed
  // Shuffling the residuals is the same, and leaves the kernel as it is.
  const VectorXf observed = centred(residuals).cast<float>();
  MatrixXf drawn = observed.replicate(1, kDraws);
  Random random(0, "permutations");
  for (const std::vector<std::size_t>& stratum : strata) {
    std::vector<std::size_t> order = stratum;
    for (Index draw = 1; draw < kDraws; ++draw) {
      random.shuffle(order);
      for (std::size_t i = 0; i < order.size(); ++i) drawn(stratum[i], draw) = observed[order[i]];
    }
  }
  const Eigen::ArrayXf likeness = drawn.cwiseProduct(kernel * drawn).colwise().sum();
  return static_cast<double>((likeness >= likeness[0] * (1 - 1e-5F)).count()) / kDraws;
}

}  // namespace lexigrow
