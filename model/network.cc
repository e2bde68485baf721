#include "model/network.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

#include "model/nearest_keeper.h"
#include "model/random.h"

namespace lexigrow {
namespace {

constexpr float kNoFloor = -2;

/// Counts each word's neighbours above one threshold, and keeps the links if asked to.
class LevelCounter {
 public:
  LevelCounter(const Cosines& cosines, double threshold, bool keep_links)
      : threshold_(threshold), counts_(cosines.padded_size()) {
    if (keep_links) links = Links(cosines.size());
  }

  void add(std::size_t row, std::size_t column, const simd::ScreenedTile& tile) {
    simd::TileBits bits;
    if (!simd::mark_above(tile, static_cast<float>(threshold_), bits)) return;
    record(column, row, bits);
    if (row == column) return;
    simd::transpose(bits);
    record(row, column, bits);
  }

  /// For the first `wanted` words of `order`.
  [[nodiscard]] Level finish(const Cosines& cosines, std::span<const Row> order,
                             std::size_t wanted) const {
    Level level{threshold_, std::vector<std::int32_t>(order.size(), kMissing), {}};
    for (std::size_t place = 0; place < wanted; ++place) {
      if (cosines.has_vector(place)) level.density[order[place]] = counts_[place];
    }
    if (links.nodes > 0) level.shape = measure_shape(links, level.density);
    return level;
  }

  Links links;

 private:
  void record(std::size_t first, std::size_t across, const simd::TileBits& bits) {
    simd::add_row_counts(bits, &counts_[first]);
    if (links.nodes == 0) return;
    const std::size_t width = links.width();
    std::uint64_t* const out = &links.bits[first * width + across / kTile];
    for (std::size_t i = 0; i < kTile; ++i) out[i * width] = bits[i];
  }

  double threshold_;
  std::vector<std::int32_t> counts_;
};

constexpr std::size_t kSampledWords = 1024;

/// At most `most` of the rows, spread evenly over them.
std::vector<Row> spread_rows(std::size_t rows, std::size_t most) {
  std::vector<Row> sample(std::min(most, rows));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = i * rows / sample.size();
  return sample;
}

/// Of the pairs of words in some tiles, the share whose cosine is above a threshold.
class LinkedShare {
 public:
  LinkedShare(const Cosines& cosines, double threshold)
      : threshold_(threshold), words_(cosines.padded_size() / kTile) {
    for (std::size_t place = 0; place < cosines.size(); ++place)
      words_[place / kTile] += cosines.has_vector(place) ? 1 : 0;
  }

  void operator()(std::size_t row, std::size_t column, const simd::ScreenedTile& tile) {
    const double both_ways = row == column ? 1 : 2;
    pairs_ += both_ways * words_[row / kTile] * (words_[column / kTile] - (row == column ? 1 : 0));
    simd::TileBits bits;
    if (!simd::mark_above(tile, static_cast<float>(threshold_), bits)) return;
    for (const std::uint64_t marks : bits) links_ += both_ways * std::popcount(marks);
  }

  [[nodiscard]] double value() const { return links_ / std::max(pairs_, 1.0); }
  /// An upper bound on the standard error of value(), if the words were paired at random.
  [[nodiscard]] double error() const { return std::sqrt(0.5 / pairs_); }

 private:
  double threshold_;
  std::vector<double> words_;  // that have a vector, by block
  double pairs_ = 0;
  double links_ = 0;
};

/// The cosine that `share` of all pairs exceed: exact for a small vocabulary, and otherwise from
/// the pairs among `sampled` words spread evenly over it.
float threshold_for_share(const Matrix& vectors, double share,
                          std::size_t sampled = kSampledWords) {
  const std::vector<Row> sample = spread_rows(vectors.rows(), sampled);
  const Cosines cosines(vectors, sample);
  double words = 0;
  for (std::size_t i = 0; i < sample.size(); ++i) words += cosines.has_vector(i) ? 1 : 0;
  const auto edges = static_cast<std::size_t>(std::round(share * words * (words - 1) / 2));

  float floor = kNoFloor;
  std::vector<float> highest;
  const auto raise_floor = [&] {
    std::nth_element(highest.begin(), highest.begin() + edges, highest.end(), std::greater());
    floor = highest[edges];
    highest.resize(edges + 1);
  };
  const auto search_above = [&](float start) {
    floor = start;
    highest.clear();
    cosines.for_each_edge(floor, [&](std::size_t, std::size_t, float cosine) {
      highest.push_back(cosine);
      if (highest.size() > 2 * edges + kTile) raise_floor();
    });
  };
  // Fewer words give a guess from below, which spares most of the search unless it is too high.
  if (sample.size() > 4 * kTile && share < 0.25)
    search_above(threshold_for_share(vectors, 1.5 * share, sample.size() / 4));
  if (highest.size() <= edges) search_above(kNoFloor);
  if (highest.size() > edges) raise_floor();
  return std::max(floor, -1.0F);
}

std::vector<Row> focus_first(std::size_t rows, std::span<const Row> focus) {
  std::vector<bool> in_focus(rows);
  for (const Row row : focus) in_focus[row] = true;
  std::vector<Row> order = all_rows(rows);
  std::stable_partition(order.begin(), order.end(), [&](Row row) { return in_focus[row]; });
  return order;
}

/// One pass over the cosines of the first `wanted` words of `order`.
struct Survey {
  Survey(const Matrix& vectors, std::vector<Row> word_order, std::size_t words_wanted,
         std::size_t neighbours)
      : order(std::move(word_order)),
        wanted(words_wanted),
        cosines(vectors, order),
        keeper(cosines, order, wanted, neighbours) {}

  void run() {
    cosines.for_each_tile(wanted,
                          [&](std::size_t row, std::size_t column, const simd::ScreenedTile& tile) {
                            for (LevelCounter& counter : counters) counter.add(row, column, tile);
                            keeper.add(row, column, tile);
                          });
    keeper.settle();
  }

  std::vector<Row> order;
  std::size_t wanted;
  Cosines cosines;
  NearestKeeper keeper;
  std::vector<LevelCounter> counters;
};

}  // namespace

Neighbourhoods measure_neighbourhoods(const Matrix& vectors, const NetworkConfig& config,
                                      std::optional<std::span<const Row>> focus) {
  const std::size_t rows = vectors.rows();
  const bool shape =
      config.shape && !focus && rows * rows / 8 * config.thresholds.size() <= kShapeBytes;
  Survey survey(vectors, focus ? focus_first(rows, *focus) : all_rows(rows),
                focus ? focus->size() : rows, config.neighbours);
  for (const double threshold : config.thresholds)
    survey.counters.emplace_back(survey.cosines, threshold, shape);
  if (config.edge_share > 0) {
    survey.counters.emplace_back(survey.cosines, threshold_for_share(vectors, config.edge_share),
                                 false);
  }
  survey.run();

  Neighbourhoods result;
  for (const LevelCounter& counter : survey.counters) {
    result.levels.push_back(counter.finish(survey.cosines, survey.order, survey.wanted));
  }
  if (config.edge_share > 0) {
    result.fixed_share = std::move(result.levels.back());
    result.levels.pop_back();
  }
  result.neighbours = config.neighbours;
  result.nearest = survey.keeper.by_row();
  result.nearest_similarity.assign(rows, std::numeric_limits<float>::quiet_NaN());
  for (std::size_t place = 0; place < survey.wanted; ++place) {
    const auto list = survey.keeper.list(place);
    if (list.empty()) continue;
    double total = 0;
    for (const Neighbour& neighbour : list) total += neighbour.cosine;
    result.nearest_similarity[survey.order[place]] =
        static_cast<float>(total / static_cast<double>(list.size()));
  }
  return result;
}

bool is_saturated(const Matrix& vectors, double threshold) {
  // Each stage is dearer and more exact, and only a close case goes on to the next. A sample of the
  // words gives a share with a standard error of at most 0.03.
  for (const std::size_t words : {kSampledWords, vectors.rows()}) {
    if (vectors.rows() <= kSampledWords) break;
    std::vector<Row> rows = spread_rows(vectors.rows(), words);
    Random(0, "pairs").shuffle(rows);
    const Cosines cosines(vectors, rows);
    LinkedShare share(cosines, threshold);
    // Each block meets the next, in a ring, so that all its words are in equally many pairs.
    simd::ScreenedTile tile;
    for (std::size_t row = 0; row < words; row += kTile) {
      const std::size_t column = (row + kTile) % cosines.padded_size();
      cosines.compute(row, column, tile);
      share(row, column, tile);
    }
    const double close = 8 * share.error() + (words < vectors.rows() ? 0.15 : 0);
    if (std::abs(share.value() - kSaturatedShare) > close) return share.value() > kSaturatedShare;
  }
  const Cosines cosines(vectors);
  LinkedShare share(cosines, threshold);
  cosines.for_each_tile(vectors.rows(), share);
  return share.value() > kSaturatedShare;
}

LocalNetwork link_words(const Matrix& vectors, std::span<const double> thresholds,
                        std::size_t neighbours) {
  Survey survey(vectors, all_rows(vectors.rows()), vectors.rows(), neighbours);
  for (const double threshold : thresholds)
    survey.counters.emplace_back(survey.cosines, threshold, true);
  survey.run();
  LocalNetwork result{{}, survey.keeper.by_row()};
  for (LevelCounter& counter : survey.counters) result.links.push_back(std::move(counter.links));
  return result;
}

std::vector<Neighbour> nearest_words(const Matrix& vectors, Row row, std::size_t count) {
  Survey survey(vectors, focus_first(vectors.rows(), {&row, 1}), 1, count);
  survey.run();
  return survey.keeper.list(0);
}

}  // namespace lexigrow
