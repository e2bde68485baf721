#include "model/nearest_keeper.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace lexigrow {
namespace {

constexpr float kBelowAll = simd::NearestBounds::kBelowAll;
constexpr float kAboveAll = 3;
constexpr std::size_t kMostPerTile = 2 * kTile * kTile;

constexpr std::uint64_t kRowBits = (1U << 29) - 1;

double to_key(Neighbour near) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(double{near.cosine}) |
                               (kRowBits - near.row));
}

Neighbour from_key(double key) {
  const auto bits = std::bit_cast<std::uint64_t>(key);
  return {static_cast<Row>(kRowBits - (bits & kRowBits)),
          static_cast<float>(std::bit_cast<double>(bits & ~kRowBits))};
}

}  // namespace

NearestKeeper::NearestKeeper(const Cosines& cosines, std::span<const Row> order, std::size_t wanted,
                             std::size_t count)
    : cosines_(cosines),
      order_(order),
      wanted_(wanted),
      count_(count),
      lists_(wanted + 1, count),
      floors_(cosines.padded_size(), kAboveAll),
      candidates_(2 * wanted * count + kMostPerTile),
      keys_(wanted * count, kBelowAll) {
  std::fill_n(lists_.data(), lists_.rows() * lists_.stride(), kBelowAll);
  for (std::size_t place = 0; place < wanted; ++place) {
    if (cosines.has_vector(place)) floors_[place] = kBelowAll;
  }
}

void NearestKeeper::add(std::size_t row, std::size_t column, const simd::ScreenedTile& tile) {
  if (count_ == 0) return;
  const simd::NearestBounds bounds{count_, lists_.stride(), lists_.row(1).data(), floors_.data()};
  noted_ = simd::list_candidates(tile, row, column, row != column && column < wanted_, bounds,
                                 &candidates_[noted_]) -
           candidates_.data();
  if (noted_ + kMostPerTile <= candidates_.size()) return;
  drop_ruled_out();
  if (2 * noted_ > 3 * keys_.size()) settle();  // the screen cannot tell them apart
}

void NearestKeeper::drop_ruled_out() {
  std::size_t kept = 0;
  for (const simd::Candidate candidate : std::span(candidates_).first(noted_)) {
    candidates_[kept] = candidate;
    kept += candidate.most >= floors_[candidate.word] ? 1 : 0;
  }
  noted_ = kept;
}

void NearestKeeper::settle() {
  drop_ruled_out();
  for (const auto [word, other, most] : std::span(candidates_).first(std::exchange(noted_, 0))) {
    const double key = to_key({order_[other], cosines_.between(word, other)});
    double* const keys = &keys_[word * count_];
    for (std::size_t at = count_ - 1; at > 0; --at)
      keys[at] = std::max(keys[at], std::min(keys[at - 1], key));
    keys[0] = std::max(keys[0], key);
  }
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
