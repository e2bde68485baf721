#pragma once

#include <Eigen/Core>

namespace lexigrow {

struct DenseEigenpairs {
  Eigen::VectorXf values;   ///< falling
  Eigen::MatrixXf vectors;  ///< one per column
};

/// The `wanted` largest eigenpairs of a symmetric matrix, of which the upper triangle is read.
///
/// It uses no BLAS, whose kernels would follow the processor and not `--simd`. Eigen's own solver
/// finds every vector, which takes several times as long as finding the wanted ones.
DenseEigenpairs largest_eigenpairs(const Eigen::MatrixXf& matrix, Eigen::Index wanted);

}  // namespace lexigrow
