#include "model/network.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "model/cosines.h"

namespace lexigrow {
namespace {

constexpr float kNoFloor = -2;
constexpr float kUnreachable = 2;

/// Counts each word's neighbours above one threshold, and keeps the links if asked to.
class LevelCounter {
 public:
  LevelCounter(const Cosines& cosines, double threshold, bool keep_links)
      : threshold_(threshold), counts_(cosines.padded_size()) {
    if (keep_links) links = Links(cosines.size());
  }

  void add(std::size_t row, std::size_t column, const simd::Tile& tile) {
    simd::TileBits bits;
    if (!Cosines::mark_above(tile, static_cast<float>(threshold_), bits)) return;
    record(row, column, bits);
    if (row == column) return;
    simd::transpose(bits);
    record(column, row, bits);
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

/// Keeps the nearest words so far of each of the first `wanted` words. Ties go to the lower row.
class NearestKeeper {
 public:
  NearestKeeper(const Cosines& cosines, std::span<const Row> order, std::size_t wanted,
                std::size_t count)
      : order_(order),
        count_(count),
        lists_(wanted * count, {kNotAdmitted, kNoFloor}),
        floors_(cosines.padded_size(), kUnreachable) {
    if (count > 0) std::fill_n(floors_.begin(), wanted, kNoFloor);
  }

  void add(std::size_t row, std::size_t column, const simd::Tile& tile) {
    simd::TileBits bits;
    if (count_ == 0 || !simd::mark_above(tile, &floors_[row], &floors_[column], bits)) return;
    Cosines::for_each_mark(bits, [&](std::size_t i, std::size_t j) {
      const float cosine = tile.at(i, j);
      if (cosine > floors_[row + i]) offer(row + i, {order_[column + j], cosine});
      if (cosine > floors_[column + j] && row != column)
        offer(column + j, {order_[row + i], cosine});
    });
  }

  /// Without the places that no word has filled.
  [[nodiscard]] std::span<const Neighbour> list(std::size_t place) const {
    const auto* const first = lists_.data() + place * count_;
    return {first, std::find_if(first, first + count_,
                                [](const Neighbour& entry) { return entry.row == kNotAdmitted; })};
  }

 private:
  void offer(std::size_t place, Neighbour candidate) {
    Neighbour* const list = &lists_[place * count_];
    std::size_t at = count_;
    for (; at > 0; --at) {
      const Neighbour held = list[at - 1];
      if (held.cosine > candidate.cosine ||
          (held.cosine == candidate.cosine && held.row < candidate.row)) {
        break;
      }
      if (at < count_) list[at] = held;
    }
    if (at < count_) list[at] = candidate;
    floors_[place] =
        list[count_ - 1].cosine - std::numeric_limits<float>::epsilon();  // lets ties in
  }

  std::span<const Row> order_;
  std::size_t count_;
  std::vector<Neighbour> lists_;
  std::vector<float> floors_;
};

/// The cosine that `share` of all pairs exceed: exact for a small vocabulary, and otherwise from
/// the pairs among words spread evenly over it.
float threshold_for_share(const Matrix& vectors, double share) {
  constexpr std::size_t kSampledWords = 1024;
  std::vector<Row> sample(std::min(kSampledWords, vectors.rows()));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = i * vectors.rows() / sample.size();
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
  cosines.for_each_edge(floor, [&](std::size_t, std::size_t, float cosine) {
    highest.push_back(cosine);
    if (highest.size() > 2 * edges + kTile) raise_floor();
  });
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

}  // namespace

Neighbourhoods measure_neighbourhoods(const Matrix& vectors, const NetworkConfig& config,
                                      std::optional<std::span<const Row>> focus) {
  const std::size_t rows = vectors.rows();
  const std::vector<Row> order = focus ? focus_first(rows, *focus) : all_rows(rows);
  const std::size_t wanted = focus ? focus->size() : rows;
  const Cosines cosines(vectors, order);
  const bool shape =
      config.shape && !focus && rows * rows / 8 * config.thresholds.size() <= kShapeBytes;

  std::vector<LevelCounter> counters;
  counters.reserve(config.thresholds.size() + 1);
  for (const double threshold : config.thresholds) counters.emplace_back(cosines, threshold, shape);
  if (config.edge_share > 0) {
    counters.emplace_back(cosines, threshold_for_share(vectors, config.edge_share), false);
  }
  NearestKeeper keeper(cosines, order, wanted, config.neighbours);
  cosines.for_each_tile(wanted, [&](std::size_t row, std::size_t column, const simd::Tile& tile) {
    for (LevelCounter& counter : counters) counter.add(row, column, tile);
    keeper.add(row, column, tile);
  });

  Neighbourhoods result;
  for (const LevelCounter& counter : counters) {
    result.levels.push_back(counter.finish(cosines, order, wanted));
  }
  if (config.edge_share > 0) {
    result.fixed_share = std::move(result.levels.back());
    result.levels.pop_back();
  }
  result.neighbours = config.neighbours;
  result.nearest.assign(rows * result.neighbours, kMissing);
  result.nearest_similarity.assign(rows, std::numeric_limits<float>::quiet_NaN());
  for (std::size_t place = 0; place < wanted; ++place) {
    const auto list = keeper.list(place);
    double total = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
      result.nearest[order[place] * result.neighbours + i] = static_cast<std::int32_t>(list[i].row);
      total += list[i].cosine;
    }
    if (list.empty()) continue;
    result.nearest_similarity[order[place]] =
        static_cast<float>(total / static_cast<double>(list.size()));
  }
  return result;
}

Links link_words(const Matrix& vectors, std::span<const Row> rows, double threshold) {
  const Cosines cosines(vectors, rows);
  LevelCounter counter(cosines, threshold, true);
  cosines.for_each_tile(rows.size(),
                        [&](std::size_t row, std::size_t column, const simd::Tile& tile) {
                          counter.add(row, column, tile);
                        });
  return std::move(counter.links);
}

std::vector<Neighbour> nearest_words(const Matrix& vectors, Row row, std::size_t count) {
  const std::vector<Row> order = focus_first(vectors.rows(), {&row, 1});
  const Cosines cosines(vectors, order);
  NearestKeeper keeper(cosines, order, 1, count);
  cosines.for_each_tile(1, [&](std::size_t first, std::size_t column, const simd::Tile& tile) {
    keeper.add(first, column, tile);
  });
  const auto list = keeper.list(0);
  return {list.begin(), list.end()};
}

}  // namespace lexigrow
