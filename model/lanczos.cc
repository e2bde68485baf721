#include "model/lanczos.h"

#include <Eigen/Core>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <optional>

#include "model/random.h"
#include "model/simd/panel_kernel.h"
#include "model/symmetric_eigen.h"

namespace lexigrow {
namespace {

using simd::kPanel;
using simd::panel_size;
using Square = Eigen::Matrix<float, kPanel, kPanel, Eigen::RowMajor>;
using Panel = AlignedFloats;
using Eigen::Index;

/// A pair has converged when its residual is below this share of its eigenvalue. The error in the
/// value is of the order of the square of that.
constexpr float kTolerance = 1e-3F;
/// What single precision can resolve, as a share of the largest eigenvalue.
constexpr float kResolution = 1e-6F;
/// Unit vectors that overlap by less count as orthogonal. Lanczos keeps its full accuracy up to the
/// square root of the precision (Simon 1984), which is thirty times this.
constexpr float kOrthogonal = 1e-5F;

Eigenpairs solve_densely(const Sparse<float>& transposed, std::size_t wanted) {
  const auto n = static_cast<Index>(transposed.rows());
  Eigenpairs pairs{{}, Matrix(n, std::min<std::size_t>(wanted, n))};
  if (n == 0) return pairs;
  Eigen::MatrixXf gram = Eigen::MatrixXf::Zero(n, n);
  for (Index shared = 0; shared < n; ++shared) {
    transposed.for_each(shared, [&](Index j, float b) {
      transposed.for_each(shared, [&](Index i, float a) { gram(i, j) += a * b; });
    });
  }
  const auto [values, vectors] = largest_eigenpairs(gram, pairs.vectors.columns());
  for (Index k = 0; k < values.size(); ++k) {
    pairs.values.push_back(values[k]);
    for (Index row = 0; row < n; ++row) pairs.vectors.row(row)[k] = vectors(row, k);
  }
  return pairs;
}

/// An orthonormal basis of a Krylov space of A A', and the projection of A A' on it.
class KrylovSpace {
 public:
  /// `width` panels start it. It can tell apart as many equal eigenvalues as they have columns.
  KrylovSpace(const Sparse<float>& matrix, const Sparse<float>& transposed, std::size_t width)
      : matrix_(matrix), rows_(matrix.rows()), width_(width) {
    if (&transposed != &matrix) transposed_.emplace(transposed);
    while (basis_.size() < width) append(Panel(panel_size(rows_)));
  }

  [[nodiscard]] std::size_t size() const { return couplings_.size() * kPanel; }

  void grow() {
    const std::size_t step = couplings_.size();
    Panel image(panel_size(rows_));
    simd::multiply_sparse(transposed_ ? *transposed_ : matrix_, basis_[step].data(), spare_.data());
    simd::multiply_sparse(matrix_, spare_.data(), image.data());
    // In exact arithmetic only the nearest panels overlap with the image.
    auto& couplings = couplings_.emplace_back();
    for (std::size_t i = first_coupled(step); i < basis_.size(); ++i) {
      couplings.push_back(remove_overlap(basis_[i], image));
    }
    append(image);
    couplings.push_back(overlap(basis_.back(), image));
  }

  /// The wanted Ritz pairs, if all have converged. Otherwise `converged` says how many have.
  std::optional<Eigenpairs> ritz_pairs(std::size_t wanted, std::size_t& converged) const {
    const auto m = static_cast<Index>(size());
    Eigen::MatrixXf projected = Eigen::MatrixXf::Zero(m + width_ * kPanel, m);
    for (std::size_t step = 0; step < couplings_.size(); ++step) {
      for (std::size_t i = 0; i < couplings_[step].size(); ++i) {
        projected.block<kPanel, kPanel>((first_coupled(step) + i) * kPanel, step * kPanel) =
            couplings_[step][i];
      }
    }
    const auto [values, vectors] = largest_eigenpairs(projected.topRows(m), wanted);
    const Eigen::MatrixXf residuals = projected.bottomRows(width_ * kPanel).lazyProduct(vectors);
    converged = 0;
    for (Index k = 0; k < static_cast<Index>(wanted); ++k) {
      if (residuals.col(k).norm() <= kTolerance * values[k] + kResolution * values[0]) ++converged;
    }
    if (converged < wanted) return std::nullopt;
    return Eigenpairs{{values.data(), values.data() + wanted}, combine(vectors)};
  }

 private:
  [[nodiscard]] std::size_t first_coupled(std::size_t step) const {
    return step - std::min(step, width_);
  }

  [[nodiscard]] Square overlap(const Panel& left, const Panel& right) const {
    Square square;
    simd::inner_product(left.data(), right.data(), rows_, square.data());
    return square;
  }

  Square remove_overlap(const Panel& known, Panel& panel, float negligible = 0) const {
    Square square = overlap(known, panel);
    if (square.cwiseAbs().maxCoeff() < negligible) return square;
    const Square negated = -square;
    simd::add_product(known.data(), negated.data(), rows_, panel.data());
    return square;
  }

  /// Makes a panel's columns orthonormal, with random ones in place of any that have vanished.
  /// Returns the smallest squared length that it found among its directions.
  double normalise(Panel& panel) {
    using Gram = Eigen::Matrix<double, kPanel, kPanel>;
    const Eigen::SelfAdjointEigenSolver<Gram> solver(overlap(panel, panel).cast<double>());
    const auto& squares = solver.eigenvalues();
    const double vanished = std::max(kResolution * squares[kPanel - 1], 1e-20);
    Square scaling = Square::Zero();
    std::fill(spare_.begin(), spare_.end(), 0.0F);
    for (Index column = 0; column < static_cast<Index>(kPanel); ++column) {
      if (squares[column] > vanished) {
        scaling.col(column) =
            (solver.eigenvectors().col(column) / std::sqrt(squares[column])).cast<float>();
        continue;
      }
      const double scale = std::sqrt(12.0 / static_cast<double>(rows_));
      for (std::size_t row = 0; row < rows_; ++row) {
        spare_[row * kPanel + column] = static_cast<float>((random_.uniform() - 0.5) * scale);
      }
    }
    simd::add_product(panel.data(), scaling.data(), rows_, spare_.data());
    panel.swap(spare_);
    return squares[0];
  }

  void append(Panel panel) {
    normalise(panel);
    do {  // again whenever much has cancelled, which leaves rounding errors large
      for (const Panel& known : basis_) remove_overlap(known, panel, kOrthogonal);
    } while (normalise(panel) < 0.25);
    basis_.push_back(std::move(panel));
  }

  /// The basis times `weights`.
  [[nodiscard]] Matrix combine(const Eigen::MatrixXf& weights) const {
    const std::size_t wanted = weights.cols();
    Matrix result(rows_, wanted);
    const std::size_t panels = (wanted + kPanel - 1) / kPanel;
    std::vector<Square> squares(couplings_.size() * panels, Square::Zero());
    for (std::size_t i = 0; i < squares.size(); ++i) {
      const std::size_t first = i % panels * kPanel;
      const std::size_t columns = std::min(kPanel, wanted - first);
      squares[i].leftCols(columns) = weights.block(i / panels * kPanel, first, kPanel, columns);
    }
    // A band of rows at a time, so that the basis is fetched from memory once.
    constexpr std::size_t kBand = 512;
    Panel sums(panels * kBand * kPanel);
    for (std::size_t band = 0; band < rows_; band += kBand) {
      const std::size_t rows = std::min(kBand, rows_ - band);
      std::fill(sums.begin(), sums.end(), 0.0F);
      for (std::size_t i = 0; i < squares.size(); ++i) {
        simd::add_product(&basis_[i / panels][band * kPanel], squares[i].data(), rows,
                          &sums[i % panels * kBand * kPanel]);
      }
      // A Matrix's rows are padded, and so have room for whole panels.
      for (std::size_t i = 0; i < rows * panels; ++i) {
        std::copy_n(&sums[(i % panels * kBand + i / panels) * kPanel], kPanel,
                    result.row(band + i / panels).data() + i % panels * kPanel);
      }
    }
    return result;
  }

  simd::SlicedMatrix matrix_;
  std::optional<simd::SlicedMatrix> transposed_;  // unless it is the same
  std::size_t rows_;
  std::size_t width_;
  Random random_{0, "lanczos"};
  Panel spare_ = Panel(panel_size(rows_));
  std::vector<Panel> basis_;
  /// For each panel that has been multiplied, its image's overlap with the panels around it.
  std::vector<std::vector<Square>> couplings_;
};

/// Whether some value but the last recurs `times` times, so that further copies may be missing.
bool repeats(const std::vector<double>& values, std::size_t times) {
  const auto equal = [&](double a, double b) { return a - b <= 10 * kResolution * values.front(); };
  for (std::size_t first = 0; first + times <= values.size(); ++first) {
    if (equal(values[first], values[first + times - 1]) && !equal(values[first], values.back())) {
      return true;
    }
  }
  return false;
}

std::optional<Eigenpairs> solve_iteratively(const Sparse<float>& matrix,
                                            const Sparse<float>& transposed, std::size_t wanted,
                                            std::size_t width) {
  const auto fits = [&](std::size_t size) { return size + (width + 4) * kPanel <= matrix.rows(); };
  // A check costs as much as several steps, so the first comes when it is likely to succeed.
  std::size_t next_check = 3 * wanted + 15 * width * kPanel;
  if (!fits(next_check)) return std::nullopt;
  KrylovSpace space(matrix, transposed, width);
  while (fits(next_check)) {
    while (space.size() < next_check) space.grow();
    std::size_t converged = 0;
    if (auto pairs = space.ritz_pairs(wanted, converged)) {
      if (!repeats(pairs->values, width * kPanel)) return pairs;
      return solve_iteratively(matrix, transposed, wanted, width * 2);
    }
    next_check = space.size() + space.size() / 16 + 2 * (wanted - converged);
  }
  return std::nullopt;
}

}  // namespace

Eigenpairs largest_eigenpairs(const Sparse<float>& matrix, const Sparse<float>& transposed,
                              std::size_t wanted) {
  auto pairs = solve_iteratively(matrix, transposed, wanted, 1);
  return pairs ? std::move(*pairs) : solve_densely(transposed, wanted);
}

}  // namespace lexigrow
