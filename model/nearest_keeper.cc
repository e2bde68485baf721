#include "model/nearest_keeper.h"

#include <algorithm>
#include <bit>

namespace lexigrow {
namespace {

constexpr float kBelowAll = simd::NearestLists::kBelowAll;
constexpr float kAboveAll = 3;

constexpr std::uint64_t kRowBits = simd::NearestLists::kNumberBits;

Neighbour from_key(double key) {
  const auto bits = std::bit_cast<std::uint64_t>(key);
  return {static_cast<Row>(kRowBits - (bits & kRowBits)),
          static_cast<float>(std::bit_cast<double>(bits & ~kRowBits))};
}

}  // namespace

NearestKeeper::NearestKeeper(const Cosines& cosines, std::span<const Row> order, std::size_t wanted,
                             std::size_t count)
    : order_(order),
      wanted_(wanted),
      count_(count),
      keys_(wanted * count, kBelowAll),
      floors_(cosines.padded_size(), kAboveAll) {
  for (std::size_t place = 0; place < wanted; ++place) {
    if (cosines.has_vector(place)) floors_[place] = kBelowAll;
  }
}

void NearestKeeper::add(std::size_t row, std::size_t column, const simd::ScreenedTile& tile) {
  const auto lists = [&](std::size_t first) {
    return simd::NearestLists{keys_.data() + std::min(first, wanted_) * count_, &floors_[first],
                              &order_[first]};
  };
  if (count_ > 0)
    simd::keep_nearest(tile, count_, lists(row), lists(column), row != column && column < wanted_);
}

std::vector<Neighbour> NearestKeeper::list(std::size_t place) const {
  std::vector<Neighbour> neighbours;
  neighbours.reserve(count_);
  for (const double key : std::span(keys_).subspan(place * count_, count_)) {
    if (key > kBelowAll) neighbours.push_back(from_key(key));
  }
  return neighbours;
}

std::vector<std::int32_t> NearestKeeper::by_row() const {
  std::vector<std::int32_t> rows(order_.size() * count_, kMissing);
  for (std::size_t place = 0; place < wanted_; ++place) {
    std::size_t at = order_[place] * count_;
    for (const Neighbour& neighbour : list(place))
      rows[at++] = static_cast<std::int32_t>(neighbour.row);
  }
  return rows;
}

}  // namespace lexigrow
