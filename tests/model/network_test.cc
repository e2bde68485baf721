#include "model/network.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/cosines.h"
#include "model/random.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

/// Row 5 is zero, and rows 6 to 8 are equal.
Matrix random_vectors(std::size_t rows, std::size_t columns) {
  Random random(rows, "vectors");
  Matrix vectors(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (float& value : vectors.row(row))
      value = row == 5 ? 0 : row >= 6 && row <= 8 ? 1 : static_cast<float>(random.normal());
  }
  return vectors;
}

double cosine(const Matrix& vectors, std::size_t a, std::size_t b) {
  const auto dot = [&](std::size_t i, std::size_t j) {
    return std::inner_product(vectors.row(i).begin(), vectors.row(i).end(), vectors.row(j).begin(),
                              0.0);
  };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

TEST(Saturation, AgreesWithACountOfEveryPairHoweverCloseTheCase) {
  for (const std::size_t rows : {40, 1025, 3000}) {
    // The later a word, the nearer it is to the others, as in a learner.
    Matrix vectors = random_vectors(rows, 7);
    for (std::size_t row = 9; row < rows; ++row)
      vectors.row(row)[0] += 5 * static_cast<float>(row) / static_cast<float>(rows);
    std::vector<double> cosines;
    for (std::size_t a = 0; a < rows; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (a != 5 && b != 5) cosines.push_back(cosine(vectors, a, b));
      }
    }
    std::sort(cosines.rbegin(), cosines.rend());
    for (const double excess : {-0.4, -0.1, -0.02, -0.002, 0.002, 0.02, 0.1, 0.19}) {
      const double share = kSaturatedShare + excess;
      const double threshold =
          cosines[static_cast<std::size_t>(share * static_cast<double>(cosines.size()))];
      EXPECT_EQ(is_saturated(vectors, threshold), excess > 0) << rows << " words, " << share;
    }
  }
}

TEST(Density, EqualsANaiveCountOnEveryTarget) {
  const Matrix vectors = random_vectors(333, 7);
  on_every_target([&] {
    const Neighbourhoods found = measure_neighbourhoods(vectors, {{0.7, -0.2}, 4, 0.05, true});
    EXPECT_EQ(found.levels[0].density[5], kMissing);
    EXPECT_TRUE(std::isnan(found.nearest_similarity[5]));
    for (std::size_t a = 6; a < vectors.rows(); ++a) {
      std::vector<double> others;
      for (std::size_t b = 0; b < vectors.rows(); ++b) {
        if (b != a && b != 5) others.push_back(cosine(vectors, a, b));
      }
      for (const Level& level : found.levels) {
        ASSERT_EQ(level.density[a], std::count_if(others.begin(), others.end(),
                                                  [&](double c) { return c > level.threshold; }));
      }
      std::sort(others.rbegin(), others.rend());
      ASSERT_NEAR(found.nearest_similarity[a], (others[0] + others[1] + others[2] + others[3]) / 4,
                  1e-6);
      ASSERT_NEAR(cosine(vectors, a, found.nearest[4 * a + 3]), others[3], 1e-6);
    }
    const auto& shared = found.fixed_share.density;
    EXPECT_NEAR(std::accumulate(shared.begin(), shared.end(), 1), 0.05 * 332 * 331, 6);
  });
}

/// The search starts from a guess that every fourth word gives, which is then far too high or low.
TEST(Density, LinksTheWantedShareWhateverAFewWordsSuggest) {
  constexpr std::size_t kWords = 1000;
  for (const bool fourths_are_close : {true, false}) {
    Matrix vectors = random_vectors(kWords, 20);
    for (std::size_t row = 0; row < kWords; ++row) {
      if ((row % 4 == 0) == fourths_are_close) vectors.row(row)[0] += 10;
    }
    std::vector<double> all;
    for (std::size_t a = 0; a < kWords; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (const double one = cosine(vectors, a, b); !std::isnan(one)) all.push_back(one);
      }
    }
    std::sort(all.rbegin(), all.rend());
    EXPECT_NEAR(measure_neighbourhoods(vectors, {}).fixed_share.threshold,
                all[std::lround(0.01 * static_cast<double>(all.size()))], 1e-6);
  }
}

/// Vectors from far apart to almost equal, at thresholds that are themselves cosines.
TEST(Cosines, ScreeningChangesNoResult) {
  for (const auto& [columns, offset] :
       {std::pair(1, 0.0F), {3, 0}, {100, 0}, {101, 3}, {100, 300}, {700, 30}}) {
    Matrix vectors = random_vectors(200, columns);
    for (std::size_t row = 20; row < vectors.rows(); ++row) {
      for (float& value : vectors.row(row)) value += offset;
    }
    on_every_target([&] {
      const Cosines cosines(vectors);
      std::vector<std::vector<float>> all(vectors.rows());
      cosines.for_each_tile(
          vectors.rows(), [&](auto row, auto column, const simd::ScreenedTile& tile) {
            for (std::size_t at = 0; at < kTile * kTile; ++at) {
              if (std::isnan(tile.values[at])) continue;
              const float exact = cosines.between(row + at / kTile, column + at % kTile);
              ASSERT_LE(std::abs(tile.values[at] - exact), tile.error);
              all[row + at / kTile].push_back(exact);
              if (row != column) all[column + at % kTile].push_back(exact);
            }
          });
      const float threshold = all[150][100];
      const Neighbourhoods found = measure_neighbourhoods(vectors, {{threshold}, 10, 0, false});
      for (std::size_t a = 6; a < vectors.rows(); ++a) {
        ASSERT_EQ(all[a].size(), vectors.rows() - 2);
        ASSERT_EQ(
            found.levels[0].density[a],
            std::count_if(all[a].begin(), all[a].end(), [&](float c) { return c > threshold; }));
        std::sort(all[a].rbegin(), all[a].rend());
        ASSERT_EQ(found.nearest_similarity[a],
                  static_cast<float>(std::accumulate(&all[a][0], &all[a][10], 0.0) / 10));
      }
    });
  }
}

TEST(Density, IsTheSameForAFewWordsAsForAll) {
  const Matrix vectors = random_vectors(1500, 5);
  const Neighbourhoods all = measure_neighbourhoods(vectors, {});
  const std::vector<Row> focus = {8, 700, 1499};
  const Neighbourhoods few = measure_neighbourhoods(vectors, {}, focus);
  for (const std::size_t row : focus) {
    EXPECT_EQ(few.levels[0].density[row], all.levels[0].density[row]);
    EXPECT_EQ(few.fixed_share.density[row], all.fixed_share.density[row]);
    EXPECT_TRUE(
        std::equal(&few.nearest[10 * row], &few.nearest[10 * row] + 10, &all.nearest[10 * row]));
    EXPECT_EQ(nearest_words(vectors, row, 10).back().row, all.nearest[10 * row + 9]);
  }
}

GraphShape shape_of(const Links& links) {
  std::vector<std::int32_t> degrees(links.nodes);
  for (std::size_t at = 0; at < links.nodes * links.nodes; ++at)
    degrees[at / links.nodes] += links.row(at / links.nodes).has(at % links.nodes) ? 1 : 0;
  return measure_shape(links, degrees);
}

TEST(Shape, MatchesATriangleWithATail) {
  Links links(5);
  for (const auto& [a, b] : {std::pair(0, 1), std::pair(1, 2), std::pair(0, 2), std::pair(2, 3)})
    links.link(a, b);
  const GraphShape shape = shape_of(links);
  EXPECT_EQ(shape.components, 2);
  EXPECT_EQ(shape.largest_component, 4);
  EXPECT_DOUBLE_EQ(shape.clustering, (1 + 1 + 1.0 / 3) / 3);
  EXPECT_DOUBLE_EQ(shape.path_length, 8.0 / 6);
  EXPECT_STREQ(shape.estimate(), "exact");
}

TEST(Shape, FindsPathsThroughDenseAndSparseParts) {
  // A clique with a chain that hangs from its last node, and apart from them a star.
  constexpr int kClique = 150;
  constexpr int kChain = 100;
  constexpr int kJoined = kClique + kChain;
  Links links(kJoined + 30);
  for (int a = 0; a < kClique; ++a) {
    for (int b = 0; b < a; ++b) links.link(a, b);
  }
  for (int node = kClique; node < kJoined; ++node) links.link(node - 1, node);
  for (int node = 1; node < 30; ++node) links.link(kJoined, kJoined + node);
  double steps = kClique * (kClique - 1.0) / 2;
  for (int depth = 1; depth <= kChain; ++depth)
    steps += (kClique - 1) * (depth + 1.0) + depth * (depth + 1.0) / 2;
  const GraphShape shape = shape_of(links);
  EXPECT_EQ(shape.components, 2);
  EXPECT_EQ(shape.largest_component, kJoined);
  EXPECT_DOUBLE_EQ(shape.path_length, steps / (kJoined * (kJoined - 1.0) / 2));
}

TEST(Shape, SamplesALargeRingLatticeClosely) {
  // With k neighbours on each side, clustering is 3(k - 1) / (4k - 2), and d places take d / k
  // steps.
  constexpr int kNodes = 1201;
  for (const int k : {3, 100}) {
    Links links(kNodes);
    double steps = 0;
    for (int at = 0; at < kNodes * k; ++at) links.link(at / k, (at / k + 1 + at % k) % kNodes);
    for (int d = 1; d <= 600; ++d) steps += std::ceil(1.0 * d / k) / 600;
    const GraphShape shape = shape_of(links);
    EXPECT_STREQ(shape.estimate(), "sampled");
    EXPECT_NEAR(shape.clustering, 3.0 * (k - 1) / (4 * k - 2), 0.01);
    EXPECT_NEAR(shape.path_length, steps, 1e-9);
  }
}

}  // namespace
}  // namespace lexigrow
