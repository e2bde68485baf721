#pragma once

#include <Eigen/Core>

#include "sim/statistics/correlation.h"

/// Products and inverses of floats, on the kernel that computes cosines. Eigen's own is compiled
/// for the oldest processors, and takes eight times as long.
namespace lexigrow {

inline Eigen::VectorXd centred(Sample values) {
  return Eigen::VectorXd::Map(values.data(), std::ssize(values)).array() - mean(values);
}

using FloatsView = Eigen::Ref<const Eigen::MatrixXf>;

/// a * b'
Eigen::MatrixXf times_transpose(const FloatsView& a, const FloatsView& b);
/// a * a', in half the time
Eigen::MatrixXf times_transpose(const FloatsView& a);

/// The inverse of a positive definite matrix's lower Cholesky factor: W, where W' W is its inverse.
Eigen::MatrixXf inverse_factor(const FloatsView& matrix);

}  // namespace lexigrow
