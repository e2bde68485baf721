#include "sim/statistics/dense.h"

#include <algorithm>
#include <cmath>

#include "model/matrix.h"
#include "model/simd/tile_kernel.h"

namespace lexigrow {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

constexpr Index kSide = simd::kTile;

AlignedFloats pack(const FloatsView& matrix) {
  constexpr Index kStrip = simd::kStrip;
  AlignedFloats packed((matrix.rows() + kSide - 1) / kSide * kSide * matrix.cols());
  for (Index first = 0; first < matrix.rows(); first += kStrip) {
    const Index rows = std::min(kStrip, matrix.rows() - first);
    float* const strip = packed.data() + first * matrix.cols();
    for (Index k = 0; k < matrix.cols(); ++k) {
      if (rows == kStrip) {
        Eigen::Vector<float, kStrip>::Map(strip + k * kStrip) =
            matrix.col(k).segment<kStrip>(first);
      } else {
        std::copy_n(&matrix.coeffRef(first, k), rows, strip + k * kStrip);
      }
    }
  }
  return packed;
}

MatrixXf multiply(const FloatsView& a, const FloatsView& b, bool are_same) {
  constexpr Index kMostDepth = 512;  // two blocks of which stay in cache
  MatrixXf product = MatrixXf::Zero(a.rows(), b.rows());
  simd::Tile tile;
  const Eigen::Map<Eigen::Matrix<float, kSide, kSide>> values(tile.values.data());
  for (Index from = 0; from < a.cols(); from += kMostDepth) {
    const Index depth = std::min(kMostDepth, a.cols() - from);
    const AlignedFloats left = pack(a.middleCols(from, depth));
    const AlignedFloats other = are_same ? AlignedFloats() : pack(b.middleCols(from, depth));
    const AlignedFloats& right = are_same ? left : other;
    for (Index column = 0; column < b.rows(); column += kSide) {
      for (Index row = are_same ? column : 0; row < a.rows(); row += kSide) {
        simd::multiply_blocks(&right[column * depth], &left[row * depth], depth, tile);
        const Index rows = std::min(kSide, a.rows() - row);
        const Index columns = std::min(kSide, b.rows() - column);
        product.block(row, column, rows, columns) += values.topLeftCorner(rows, columns);
      }
    }
  }
  if (are_same) product.triangularView<Eigen::StrictlyUpper>() = product.transpose();
  return product;
}

/// By elimination, with the same steps taken on the identity.
MatrixXf small_inverse_factor(MatrixXf rest) {
  const Index n = rest.rows();
  MatrixXf inverse = MatrixXf::Identity(n, n);
  for (Index k = 0; k < n; ++k) {
    const float scale = 1 / std::sqrt(rest(k, k));
    const auto below = (rest.col(k).tail(n - k - 1) *= scale);
    for (Index j = k + 1; j < n; ++j) rest.col(j).tail(n - j) -= rest(j, k) * below.tail(n - j);
    for (Index j = 0; j <= k; ++j)
      inverse.col(j).tail(n - k - 1) -= (inverse(k, j) *= scale) * below;
  }
  return inverse;
}

}  // namespace

MatrixXf times_transpose(const FloatsView& a, const FloatsView& b) { return multiply(a, b, false); }

MatrixXf times_transpose(const FloatsView& a) { return multiply(a, a, true); }

MatrixXf inverse_factor(const FloatsView& matrix) {
  const Index n = matrix.rows();
  if (n <= kSide) return small_inverse_factor(matrix);
  const Index first = (n / 2 + kSide - 1) / kSide * kSide;
  const Index rest = n - first;
  const MatrixXf upper = inverse_factor(matrix.topLeftCorner(first, first));
  const MatrixXf below = times_transpose(matrix.bottomLeftCorner(rest, first), upper);
  const MatrixXf lower =
      inverse_factor(matrix.bottomRightCorner(rest, rest) - times_transpose(below));
  MatrixXf inverse(n, n);
  inverse << upper, MatrixXf::Zero(first, rest),
      -times_transpose(lower, times_transpose(upper.transpose(), below)), lower;
  return inverse;
}

}  // namespace lexigrow
