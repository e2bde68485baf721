#include "model/symmetric_eigen.h"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "model/random.h"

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
      row.multiplier = below.pivot / row.pivot;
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
      x[i] = (x[i] - rows_[i].first * next - rows_[i].second * after_next) / rows_[i].pivot;
      after_next = std::exchange(next, x[i]);
    }
  }

 private:
  struct Row {
    double pivot = 0;
    double first = 0;  // the two entries to the right of the pivot
    double second = 0;
    double multiplier = 0;
    bool swapped = false;
  };

  /// The system is singular on purpose, since the shift is an eigenvalue.
  static Row with_usable_pivot(Row row) {
    if (std::abs(row.pivot) < kLeastGap) row.pivot = std::copysign(kLeastGap, row.pivot);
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

}  // namespace

DenseEigenpairs largest_eigenpairs(const Eigen::MatrixXf& matrix, Index wanted) {
  const Eigen::Tridiagonalization<Eigen::MatrixXf> reduced(matrix.transpose());
  const double largest = matrix.cwiseAbs().maxCoeff();
  const double scale = largest > 0 ? largest : 1;
  const VectorXd diagonal = reduced.diagonal().cast<double>() / scale;
  const VectorXd beside = reduced.subDiagonal().cast<double>() / scale;
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  if (solver.computeFromTridiagonal(diagonal, beside, Eigen::EigenvaluesOnly).info() !=
      Eigen::Success) {
    throw std::runtime_error("the eigenvalues of the PPMI matrix did not converge");
  }
  const VectorXd values = solver.eigenvalues().tail(wanted).reverse();
  DenseEigenpairs pairs{(values * scale).cast<float>(),
                        vectors_of(diagonal, beside, values).cast<float>()};
  reduced.matrixQ().applyThisOnTheLeft(pairs.vectors);
  return pairs;
}

}  // namespace lexigrow
