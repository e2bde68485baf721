#include "model/symmetric_eigen.h"

#include <cmath>
#include <utility>
#include <vector>

#include "model/random.h"
#include "model/simd/eigen_kernel.h"

namespace lexigrow {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

// As shares of the matrix's largest entry. Both lie between single and double precision.
/// Shifts are kept this far apart, so that each copy of a repeated value has its own.
constexpr double kLeastGap = 1e-12;
/// Vectors whose values are further apart come out orthogonal by themselves.
constexpr double kCluster = 1e-6;

/// The LU factors of a tridiagonal matrix less a shift, with partial pivoting.
class ShiftedSystem {
 public:
  ShiftedSystem(const VectorXd& diagonal, const VectorXd& beside, double shift)
      : rows_(diagonal.size()) {
    const Index last = diagonal.size() - 1;
    Row pending{diagonal[0] - shift, last > 0 ? beside[0] : 0};
    for (Index i = 0; i < last; ++i) {
      Row below{beside[i], diagonal[i + 1] - shift, i + 1 < last ? beside[i + 1] : 0};
      const bool swapped = std::abs(below.pivot) > std::abs(pending.pivot);
      if (swapped) std::swap(pending, below);
      Row& row = rows_[i] = with_usable_pivot(pending);
      row.swapped = swapped;
      row.multiplier = below.pivot * row.inverse;
      pending = {below.first - row.multiplier * row.first,
                 below.second - row.multiplier * row.second};
    }
    rows_[last] = with_usable_pivot(pending);
  }

  void solve(Eigen::Ref<VectorXd> x) const {
    for (Index i = 0; i + 1 < x.size(); ++i) {
      if (rows_[i].swapped) std::swap(x[i], x[i + 1]);
      x[i + 1] -= rows_[i].multiplier * x[i];
    }
    double next = 0;
    double after_next = 0;
    for (Index i = x.size() - 1; i >= 0; --i) {
      x[i] = (x[i] - rows_[i].first * next - rows_[i].second * after_next) * rows_[i].inverse;
      after_next = std::exchange(next, x[i]);
    }
  }

 private:
  struct Row {
    double pivot = 0;
    double first = 0;  // the two entries to the right of the pivot
    double second = 0;
    double multiplier = 0;
    double inverse = 0;  // of the pivot
    bool swapped = false;
  };

  /// The system is singular on purpose, since the shift is an eigenvalue.
  static Row with_usable_pivot(Row row) {
    if (std::abs(row.pivot) < kLeastGap) row.pivot = std::copysign(kLeastGap, row.pivot);
    row.inverse = 1 / row.pivot;
    return row;
  }

  std::vector<Row> rows_;
};

/// Inverse iteration, for falling eigenvalues of a tridiagonal matrix with entries of about 1.
Eigen::MatrixXd vectors_of(const VectorXd& diagonal, const VectorXd& beside,
                           const VectorXd& values) {
  Eigen::MatrixXd vectors(diagonal.size(), values.size());
  Random random(0, "inverse iteration");
  double shift = HUGE_VAL;
  for (Index k = 0, cluster = 0; k < values.size(); ++k) {
    while (values[cluster] - values[k] > kCluster) ++cluster;
    shift = std::min(values[k], shift - kLeastGap);
    const ShiftedSystem system(diagonal, beside, shift);
    auto vector = vectors.col(k);
    for (double& entry : vector) entry = random.uniform() - 0.5;
    for (int step = 0; step < 3; ++step) {
      system.solve(vector);
      for (Index near = cluster; near < k; ++near) {
        vector -= vectors.col(near).dot(vector) * vectors.col(near);
      }
      vector.normalize();
    }
    for (double& entry : vector) entry = std::abs(entry) < kLeastGap ? 0 : entry;
  }
  return vectors;
}

/// Householder's reduction, from the last row up. Row i is left holding the v of its reflection.
struct Tridiagonal {
  /// Of a matrix's upper triangle, times `scale`.
  Tridiagonal(const Eigen::MatrixXf& matrix, float scale)
      : lower(matrix.rows(), matrix.rows()), diagonal(matrix.rows()), beside(matrix.rows() - 1) {
    for (Index i = 0; i < matrix.rows(); ++i)
      head(lower, i, i + 1) = scale * matrix.col(i).head(i + 1);
    enum : Index { kV, kW, kNext, kProduct };
    Matrix work(4, matrix.rows());
    for (Index i = matrix.rows() - 1;; --i) {
      auto v = head(work, kV, i + 1);
      auto w = head(work, kW, i + 1);
      head(lower, i, i + 1) -= v[i] * w + w[i] * v;
      diagonal[i] = lower.row(i)[i];
      if (i == 0) break;
      auto next = head(lower, i, i);
      const float length =
          std::copysign(static_cast<float>(next.cast<double>().norm()), next[i - 1]);
      beside[i - 1] = -length;
      next[i - 1] += length;
      next *= std::abs(length) > 1e-15F ? 1 / std::sqrt(length * next[i - 1]) : 0;
      head(work, kNext, i) = next;
      auto product = head(work, kProduct, i).setZero();
      simd::update_and_multiply(lower, i, v.data(), w.data(), work.row(kNext).data(),
                                product.data());
      v.head(i) = next;
      w.head(i) = product - product.dot(next) / 2 * next;
    }
  }

  static Eigen::Map<Eigen::VectorXf> head(Matrix& matrix, Index row, Index size) {
    return {matrix.row(row).data(), size};
  }

  Matrix lower;
  VectorXd diagonal;
  VectorXd beside;
};

}  // namespace

DenseEigenpairs largest_eigenpairs(const Eigen::MatrixXf& matrix, Index wanted) {
  const Index n = matrix.rows();
  const float largest = matrix.cwiseAbs().maxCoeff();
  const float scale = largest > 0 ? largest : 1;
  const Tridiagonal reduced(matrix, 1 / scale);
  VectorXd squares(n);
  squares << 1, reduced.beside.array().square().max(1e-200);
  const double bound = reduced.diagonal.cwiseAbs().maxCoeff() + 2 * std::sqrt(squares.maxCoeff());
  VectorXd values(wanted);
  const auto span = [](auto& vector) { return std::span(vector.data(), vector.size()); };
  simd::bisect(span(reduced.diagonal), span(squares), bound, span(values));

  const Eigen::MatrixXd found = vectors_of(reduced.diagonal, reduced.beside, values);
  Matrix vectors(n, wanted);
  for (Index i = 0; i < n; ++i) Tridiagonal::head(vectors, i, wanted) = found.row(i).cast<float>();
  for (Index i = 1; i < n; ++i) simd::reflect(vectors, reduced.lower.row(i).first(i));
  DenseEigenpairs pairs{(values * largest).cast<float>(), Eigen::MatrixXf(n, wanted)};
  for (Index i = 0; i < n; ++i) pairs.vectors.row(i) = Tridiagonal::head(vectors, i, wanted);
  return pairs;
}

}  // namespace lexigrow
