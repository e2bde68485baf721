#include "model/nearest_keeper.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace lexigrow {
namespace {

constexpr float kBelowAll = -2;
constexpr float kAboveAll = 2;

/// A float leaves these bits of a double free. With the row in them, one comparison orders two
/// neighbours by cosine and then by row, and a list can be updated without a branch.
constexpr std::uint64_t kRowBits = (1U << 29) - 1;

double to_key(Row row, float cosine) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(double{cosine}) | (kRowBits - row));
}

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
  std::fill_n(floors_.begin(), wanted, kBelowAll);
}

void NearestKeeper::offer(std::size_t place, Row row, float cosine) {
  double* const keys = &keys_[place * count_];
  const double key = to_key(row, cosine);
  for (std::size_t at = count_ - 1; at > 0; --at)
    keys[at] = std::max(keys[at], std::min(keys[at - 1], key));
  keys[0] = std::max(keys[0], key);
  floors_[place] = from_key(keys[count_ - 1]).cosine - std::numeric_limits<float>::epsilon();
}

void NearestKeeper::add(std::size_t row, std::size_t column, const simd::Tile& tile) {
  simd::TileBits bits;
  if (count_ == 0 || !simd::mark_above(tile, &floors_[row], &floors_[column], bits)) return;
  Cosines::for_each_mark(bits, [&](std::size_t i, std::size_t j) {
    const float cosine = tile.at(i, j);
    if (cosine > floors_[row + i]) offer(row + i, order_[column + j], cosine);
    if (cosine > floors_[column + j] && row != column) offer(column + j, order_[row + i], cosine);
  });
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
