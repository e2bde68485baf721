#pragma once

#include <Eigen/Core>

#include "model/matrix.h"
#include "model/simd/eigen_kernel.h"

namespace lexigrow {

/// Factors a small positive definite matrix as L L'. Every fold of every model has one, and
/// Eigen's own takes several times as long.
template <class Real>
class Cholesky {
 public:
  using Index = Eigen::Index;
  using Vector = Eigen::VectorX<Real>;

  /// Of zeros, with so many `sides`.
  explicit Cholesky(Index size, Index sides = 1)
      : size_(size),
        sides_(sides),
        height_((size + sides + kLine - 1) / kLine * kLine),
        values_(size * height_) {}

  /// The lower triangle is the matrix's, and then L.
  auto square() { return whole().topRows(size_); }
  /// Each row is a vector b, and then the inverse of L times b.
  auto sides() { return whole().middleRows(size_, sides_); }

  void factor() { simd::eliminate(values_.data(), size_, height_); }

  /// Factors the matrix, and returns its inverse times the first side.
  Vector solve() {
    factor();
    Vector solution = sides().row(0);
    for (Index i = size_ - 1; i >= 0; --i) {
      const Index rest = size_ - 1 - i;
      solution[i] =
          (solution[i] - square().col(i).tail(rest).dot(solution.tail(rest))) / square()(i, i);
    }
    return solution;
  }

 private:
  static constexpr Index kLine = 64 / sizeof(Real);

  Eigen::Map<Eigen::MatrixX<Real>> whole() { return {values_.data(), height_, size_}; }

  Index size_;
  Index sides_;
  Index height_;
  Aligned<Real> values_;
};

}  // namespace lexigrow
