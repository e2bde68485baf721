#include <cmath>
#include <numeric>

#include "model/random.h"
#include "sim/statistics/cholesky.h"
#include "sim/statistics/dense.h"
#include "sim/statistics/kernel_ridge.h"
#include "sim/statistics/logistic.h"
#include "sim/statistics/ridge.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

std::vector<double> held_out_r2(const Columns& predictors, Sample outcome,
                                const std::vector<std::vector<std::size_t>>& models) {
  std::vector<std::size_t> groups(outcome.size());
  std::iota(groups.begin(), groups.end(), 0);
  std::vector<double> r2;
  for (const HeldOut& errors : held_out_ridge(predictors, outcome, models, make_splits(groups)))
    r2.push_back(r_squared(errors.squared, outcome));
  return r2;
}

using Numbers = std::vector<double>;

Numbers normals(Random& random, std::size_t count) {
  Numbers values(count);
  for (double& value : values) value = random.normal();
  return values;
}

TEST(Correlation, MatchesACaseWorkedByHand) {
  const Correlation found =
      correlate(Numbers{1, 2, 3, 4, 5}, Numbers{2, 1, 4, 3, 5}, Numbers{1, 1, 2, 3, 3});
  EXPECT_NEAR(found.r.estimate, 0.8, 1e-12);
  EXPECT_NEAR(found.rho.estimate, 0.8, 1e-12);
  EXPECT_NEAR(found.r.low, std::tanh(std::log(3.0) - 1.959964 / std::sqrt(2.0)), 1e-6);
  EXPECT_NEAR(found.p, 0.104088, 1e-6);
  EXPECT_NEAR(found.partial.estimate, (0.8 - 30.0 / 40) / std::sqrt(0.1 * 0.375), 1e-12);
  EXPECT_THAT(ranks(Numbers{5, 1, 5, 0}), ElementsAre(3.5, 2, 3.5, 1));
}

TEST(Correlation, IsMissingWithTooFewWordsOrNoVariance) {
  EXPECT_TRUE(std::isnan(correlate(Numbers{1, 2, 3}, Numbers{1, 2, 4}, {}).r.estimate));
  EXPECT_TRUE(std::isnan(correlate(Numbers(7, 0.1), Numbers{1, 2, 3, 4, 5, 6, 7}, {}).r.estimate));
  EXPECT_TRUE(std::isnan(correlate({}, {}, {}).p));
}

TEST(Correlation, FindsTheCaseThatCarriesIt) {
  const Correlation found = correlate(Numbers{0, 0, 9, 0, 0}, Numbers{1, 2, 8, 2, 1}, {});
  EXPECT_EQ(found.influential, 2);
  EXPECT_EQ(found.r_without, 0);
}

TEST(CorrelationProperty, IsInvariantAndLeavesOutExactly) {
  for (int seed = 0; seed < 50; ++seed) {
    Random random(seed, "correlation");
    Numbers x = normals(random, 6 + seed);
    Numbers y = normals(random, x.size());
    const Correlation found = correlate(x, y, {});
    EXPECT_TRUE(found.r.low < found.r.estimate && found.r.estimate < found.r.high && found.p > 0 &&
                found.p <= 1);
    Numbers scaled = x;
    Numbers cubed = x;
    for (double& value : scaled) value = 1e6 - 3 * value;
    for (double& value : cubed) value = value * value * value;
    EXPECT_NEAR(pearson(y, scaled), -found.r.estimate, 1e-9);
    EXPECT_NEAR(correlate(cubed, y, {}).rho.estimate, found.rho.estimate, 1e-12);
    EXPECT_NEAR(leave_one_out(x, y)[0], pearson(Sample(x).subspan(1), Sample(y).subspan(1)), 1e-9);
  }
}

TEST(Ridge, FindsAPlantedEffectAndNoOther) {
  Random random(1, "ridge");
  std::vector<Numbers> predictors = {normals(random, 600), normals(random, 600), Numbers(600, 0.3)};
  Numbers outcome = normals(random, 600);
  for (std::size_t i = 0; i < outcome.size(); ++i) outcome[i] += predictors[0][i];
  const Numbers r2 = held_out_r2(predictors, outcome, {{0}, {1}, {0, 1, 2}});
  EXPECT_NEAR(r2[0], 0.5, 0.07);
  EXPECT_LT(r2[1], 0.005);
  EXPECT_NEAR(r2[2], r2[0], 0.01);
  for (double& value : predictors[0]) value = 1e4 * value + 1e6;
  EXPECT_NEAR(held_out_r2(predictors, outcome, {{0}})[0], r2[0], 1e-9);
}

TEST(Ridge, DoesNotRewardOverfitting) {
  Random random(2, "ridge");
  std::vector<Numbers> noise;
  std::vector<std::size_t> all;
  for (; all.size() < 30; all.push_back(all.size())) noise.push_back(normals(random, 40));
  EXPECT_LT(held_out_r2(noise, normals(random, 40), {all})[0], 0);
}

TEST(Ridge, DoesNotExtrapolateToAnOutlier) {
  Random random(3, "ridge");
  Numbers predictor = normals(random, 200);
  const Numbers outcome = predictor;
  predictor[0] = 1e4;
  EXPECT_GT(held_out_r2({predictor}, outcome, {{0}})[0], -0.1);
}

TEST(Logistic, RecoversItsSlopesAndScoresTies) {
  Random random(1, "logistic");
  std::vector<Case> cases(20'000);
  for (Case& one : cases) {
    one = {random.normal(), random.normal()};
    one.happened = random.uniform() < 1 / (1 + std::exp(2 - 1.5 * one.first));
  }
  Logistic model;
  EXPECT_EQ(model.auc(cases), 0.5);
  EXPECT_NEAR(model.log_loss(cases), std::log(2), 1e-9);
  model.fit(cases);
  EXPECT_NEAR(model.log_odds({0, 1}), -2, 0.1);
  EXPECT_NEAR(model.log_odds({1, 0}), -0.5, 0.1);
  EXPECT_EQ(model.auc(std::vector<Case>{{0, 0, false}, {1, 0, true}, {2, 0, false}, {3, 0, true}}),
            0.75);
}

TEST(Dense, InvertsAndMultipliesAsEigenDoes) {
  for (const int n : {1, 63, 65, 200}) {
    const Eigen::MatrixXf a = Eigen::MatrixXf::Random(n, 600);
    const Eigen::MatrixXf b = Eigen::MatrixXf::Random(70, 600);
    on_every_target([&] {
      EXPECT_TRUE(times_transpose(a, b).isApprox(a * b.transpose(), 1e-4F));
      const Eigen::MatrixXf square = times_transpose(a);
      const Eigen::MatrixXf factor = inverse_factor(square);
      EXPECT_TRUE((factor * square * factor.transpose()).isIdentity(1e-3F));
      const Eigen::MatrixXf upper = factor.transpose();
      EXPECT_TRUE(times_transpose(factor, upper).isApprox(factor * factor, 1e-4F));
      EXPECT_TRUE(times_transpose(Eigen::MatrixXf::Zero(n, 600), b).isZero(0));
    });
  }
}

template <class Real>
void expect_solved(int n, Real tolerance) {
  const Eigen::MatrixX<Real> a = Eigen::MatrixX<Real>::Random(n, 2 * n + 5);
  const Eigen::MatrixX<Real> square = a * a.transpose();
  const Eigen::VectorX<Real> side = Eigen::VectorX<Real>::Random(n);
  Cholesky<Real> system(n);
  system.square() = square.template triangularView<Eigen::Lower>();
  system.sides() = side.transpose();
  EXPECT_TRUE((square * system.solve()).isApprox(side, tolerance)) << n;
}

TEST(Cholesky, SolvesFromTheLowerTriangleOnEveryTarget) {
  on_every_target([] {
    for (const int n : {1, 2, 7, 8, 9, 15, 16, 17, 200}) {
      expect_solved(n, 1e-4F);
      expect_solved(n, 1e-12);
    }
  });
}

TEST(KernelRidge, FindsACurveAndNoNoiseWithOrWithoutLandmarks) {
  for (const int n : {600, 4000}) {
    Random random(n, "cases");
    Eigen::MatrixXf places(n, 3);
    Columns plain(1);
    std::vector<double> curve;
    std::vector<double> noise;
    std::vector<std::size_t> groups;
    for (int i = 0; i < n; ++i) {
      for (float& value : places.row(i)) value = static_cast<float>(random.normal());
      plain[0].push_back(random.normal());
      noise.push_back(random.normal());
      // The product of two directions' cosines has a variance of 1/15, so half is explained.
      curve.push_back(std::sqrt(15.0) * places(i, 0) * places(i, 1) / places.row(i).squaredNorm() +
                      noise.back());
      groups.push_back(i);
    }
    const Kernel kernel = position_kernel(places, places.rows());
    EXPECT_EQ(kernel.cols() < n, n > 2000);
    const auto r2 = [&](Sample outcome) {
      return r_squared(held_out_kernel_ridge(linear_kernel(plain, places.rows()), kernel, outcome,
                                             make_splits(groups))
                           .squared,
                       outcome);
    };
    EXPECT_NEAR(r2(curve), 0.5, n > 2000 ? 0.03 : 0.08);
    EXPECT_LT(r2(noise), 0.005);
    EXPECT_EQ(permutation_p(kernel, curve, {groups}), 0.001);
    EXPECT_GT(permutation_p(kernel, noise, {groups}), 0.01);
  }
}

}  // namespace
}  // namespace lexigrow
