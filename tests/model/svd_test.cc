#include "model/svd.h"

#include <Eigen/Eigenvalues>
#include <cmath>

#include "model/ppmi.h"
#include "model/random.h"
#include "model/symmetric_eigen.h"
#include "tests/model/speech.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

Eigen::MatrixXd dense(const Sparse<float>& matrix) {
  const auto n = static_cast<Eigen::Index>(matrix.rows());
  Eigen::MatrixXd result = Eigen::MatrixXd::Zero(n, n);
  for (Eigen::Index row = 0; row < n; ++row) {
    matrix.for_each(row, [&](Eigen::Index column, float value) { result(row, column) = value; });
  }
  return result;
}

double dot(const Matrix& vectors, std::size_t a, std::size_t b) {
  double total = 0;
  for (std::size_t k = 0; k < vectors.columns(); ++k)
    total += vectors.row(a)[k] * vectors.row(b)[k];
  return total;
}

TEST(Ppmi, MatchesACaseWorkedByHand) {
  // Among the admitted words a-b is counted 3 times and a-c twice: the totals are 5, 3 and 2 of 10.
  const LearnerState state =
      learn(small_config(2), {{"a", "b"}, {"a", "b"}, {"a", "b", "rare"}, {"a", "c"}, {"a", "c"}});
  const auto matrix = [&](double smoothing, double shift) {
    return dense(ppmi(*state.counts, state.vocabulary, smoothing, shift));
  };
  EXPECT_NEAR(matrix(1, 1)(0, 1), std::log(3.0 * 10 / (5 * 3)), 1e-6);
  EXPECT_EQ(matrix(1, 1)(1, 2), 0);
  EXPECT_NEAR(matrix(1, 1.5)(0, 1), std::log(2 / 1.5), 1e-6);
  EXPECT_EQ(matrix(1, 2).norm(), 0);
  const double smoothed = std::sqrt(5.0) + std::sqrt(3.0) + std::sqrt(2.0);
  EXPECT_NEAR(matrix(0.5, 1)(0, 1), std::log(3 * smoothed / (5 * std::sqrt(3.0))), 1e-6);
  EXPECT_NEAR(matrix(0.5, 1)(1, 0), std::log(3 * smoothed / (3 * std::sqrt(5.0))), 1e-6);
}

TEST(Svd, WeightsAndContextsMatchACaseWorkedByHand) {
  // [0 4; 1 0] has the triplets (4, e0, e1) and (1, e1, e0).
  const Sparse<float> matrix{{0, 1, 2}, {1, 0}, {4, 1}};
  const auto vectors = [&](SvdConfig config) {
    const Matrix found = truncated_svd(matrix, false, 3, config).vectors;
    return std::vector{found.row(0)[0], found.row(0)[1], found.row(1)[0], found.row(1)[1],
                       found.row(1)[2]};
  };
  EXPECT_THAT(truncated_svd(matrix, false, 3, {}).singular_values, ElementsAre(4, 1, 0));
  EXPECT_THAT(vectors({}), ElementsAre(4, 0, 0, 1, 0));
  EXPECT_THAT(vectors({0.5}), ElementsAre(2, 0, 0, 1, 0));
  EXPECT_THAT(vectors({0}), ElementsAre(1, 0, 0, 1, 0));
  EXPECT_THAT(vectors({1, 1, 1, true}), ElementsAre(4, 1, 4, 1, 0));
}

TEST(Svd, EqualsADenseSolutionOnEveryTarget) {
  constexpr int kWanted = 10;
  for (const bool symmetric : {true, false}) {
    LearnerConfig config = small_config(2, 2);
    config.dynamic_window = !symmetric;
    const LearnerState state = learn(config, random_sentences(3, 1500, 320));
    const Sparse<float> matrix = ppmi(*state.counts, state.vocabulary, 1, 1);
    ASSERT_GT(matrix.rows(), 250) << "large enough for Lanczos";
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> exact(dense(matrix) *
                                                               dense(matrix).transpose());
    const Eigen::VectorXd values = exact.eigenvalues().tail(kWanted).cwiseSqrt();
    const Eigen::MatrixXd vectors = exact.eigenvectors().rightCols(kWanted) * values.asDiagonal();
    on_every_target([&] {
      const SvdVectors found = truncated_svd(matrix, symmetric, kWanted, {});
      for (int k = 0; k < kWanted; ++k)
        EXPECT_NEAR(found.singular_values[k] / values[kWanted - 1 - k], 1, 1e-4);
      for (int row = 1; row < 100; ++row)
        EXPECT_NEAR(dot(found.vectors, 0, row), vectors.row(0).dot(vectors.row(row)), 0.02);
    });
  }
}

Sparse<float> diagonal(std::size_t rows, float (*value)(std::uint32_t)) {
  Sparse<float> matrix;
  for (std::uint32_t row = 0; row < rows; ++row) {
    if (value(row) > 0) matrix.add(row, value(row));
    matrix.end_row();
  }
  return matrix;
}

TEST(Svd, CopesWithLowRankAndWithNothing) {
  const SvdVectors low = truncated_svd(
      diagonal(600, [](std::uint32_t row) { return row < 3 ? row + 1.0F : 0; }), true, 5, {});
  EXPECT_THAT(low.singular_values,
              testing::Pointwise(testing::DoubleNear(1e-4), std::vector{3.0, 2.0, 1.0, 0.0, 0.0}));
  EXPECT_EQ(dot(low.vectors, 10, 10), 0);
  EXPECT_THAT(
      truncated_svd(diagonal(600, [](std::uint32_t) { return 0.0F; }), true, 2, {}).singular_values,
      ElementsAre(0, 0));
  EXPECT_EQ(truncated_svd({}, true, 5, {}).vectors.rows(), 0);
}

TEST(Svd, FindsEveryCopyOfARepeatedValueAndLeavesUnreachedRowsZero) {
  const SvdVectors found = truncated_svd(
      diagonal(900, [](std::uint32_t row) { return row < 20 ? 9 : 8 / std::sqrt(row - 19.0F); }),
      true, 22, {});
  EXPECT_NEAR(found.singular_values[19], 9, 1e-3);
  EXPECT_NEAR(found.singular_values[20], 8, 1e-3);
  EXPECT_EQ(dot(found.vectors, 500, 500), 0);
}

TEST(SymmetricEigen, EqualsAFullSolutionWithRepeatedAndZeroValues) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed, "matrix");
    const auto n = static_cast<Eigen::Index>(1 + random.below(60));
    const auto wanted = static_cast<Eigen::Index>(1 + random.below(n));
    // Copies of one sparse block, which repeat each of its values.
    const auto size = static_cast<Eigen::Index>(1 + random.below(n));
    Eigen::MatrixXd block(size, size);
    for (double& entry : block.reshaped()) entry = random.below(4) == 0 ? random.normal() : 0;
    Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(n, n);
    for (Eigen::Index at = 0; at + size <= n; at += size) {
      matrix.block(at, at, size, size) = block * block.transpose();
    }
    const auto [values, vectors] = largest_eigenpairs(matrix.cast<float>(), wanted);
    const Eigen::VectorXd exact =
        Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(matrix).eigenvalues().tail(wanted).reverse();
    const Eigen::MatrixXd found = vectors.cast<double>();
    const double tolerance = 1e-5 * (1 + exact[0]);
    EXPECT_LT((values.cast<double>() - exact).norm(), tolerance) << seed;
    EXPECT_LT((matrix * found - found * exact.asDiagonal()).norm(), tolerance) << seed;
    EXPECT_TRUE((found.transpose() * found).isIdentity(1e-5)) << seed;
  }
}

}  // namespace
}  // namespace lexigrow
