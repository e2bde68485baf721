#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/cosines.h"
#include "model/network.h"

namespace lexigrow {

/// Finds the `count` nearest words of each of the first `wanted` words of a Cosines. It notes the
/// candidates that the screen cannot rule out, and most are ruled out later, before their cosines
/// are computed. The result does not depend on the order of the tiles, even where cosines tie.
class NearestKeeper {
 public:
  /// `order` gives each place's row. It and `cosines` must outlive the keeper.
  NearestKeeper(const Cosines& cosines, std::span<const Row> order, std::size_t wanted,
                std::size_t count);

  void add(std::size_t row, std::size_t column, const simd::ScreenedTile& tile);
  /// After the last tile.
  void settle();

  /// Nearest first. It is short if there are too few words.
  [[nodiscard]] std::vector<Neighbour> list(std::size_t place) const;
  /// As Neighbourhoods::nearest.
  [[nodiscard]] std::vector<std::int32_t> by_row() const;

 private:
  void drop_ruled_out();

  const Cosines& cosines_;
  std::span<const Row> order_;
  std::size_t wanted_;
  std::size_t count_;
  Matrix lists_;  // of simd::NearestBounds, after one spare row
  std::vector<float> floors_;
  std::vector<simd::Candidate> candidates_;
  std::size_t noted_ = 0;  // of those
  /// `count_` for each word, falling. A key is a cosine as a double, with a row in the 29 bits that
  /// a float leaves free: one comparison then orders two neighbours by cosine and by row.
  std::vector<double> keys_;
};

}  // namespace lexigrow
