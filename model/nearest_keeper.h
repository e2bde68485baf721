#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/cosines.h"
#include "model/network.h"

namespace lexigrow {

/// Keeps the `count` nearest words so far of each of the first `wanted` words of a Cosines. The
/// result does not depend on the order of the tiles, even where cosines tie.
class NearestKeeper {
 public:
  /// `order` gives each place's row, and must outlive the keeper.
  NearestKeeper(const Cosines& cosines, std::span<const Row> order, std::size_t wanted,
                std::size_t count);

  void add(std::size_t row, std::size_t column, const simd::ScreenedTile& tile);

  /// Nearest first. It is short if there are too few words.
  [[nodiscard]] std::vector<Neighbour> list(std::size_t place) const;
  /// As Neighbourhoods::nearest.
  [[nodiscard]] std::vector<std::int32_t> by_row() const;

 private:
  std::span<const Row> order_;
  std::size_t wanted_;
  std::size_t count_;
  // As in simd::NearestLists:
  std::vector<double> keys_;
  std::vector<float> floors_;
};

}  // namespace lexigrow
