#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/bit_set.h"
#include "model/matrix.h"
#include "model/simd/cosine_kernel.h"
#include "model/vocabulary.h"

namespace lexigrow {

using simd::kTile;

/// The cosines among some rows of a matrix, computed a tile at a time and never held whole.
/// Words are addressed by their place in the list of rows. A cosine with a zero vector, and a
/// word's cosine with itself, is NaN, which is above no threshold.
class Cosines {
 public:
  Cosines(const Matrix& vectors, std::span<const Row> rows);
  /// Among all its rows.
  explicit Cosines(const Matrix& vectors);

  [[nodiscard]] std::size_t size() const { return has_vector_.size(); }
  /// size() rounded up to whole tiles.
  [[nodiscard]] std::size_t padded_size() const { return (size() + kTile - 1) / kTile * kTile; }
  [[nodiscard]] bool has_vector(std::size_t place) const { return has_vector_[place]; }

  /// Of two different words that have vectors.
  [[nodiscard]] float between(std::size_t a, std::size_t b) const {
    return simd::cosine(units_.row(a).data(), units_.row(b).data(), units_.stride());
  }

  /// The tile whose first row and column are these multiples of kTile.
  void compute(std::size_t first_row, std::size_t first_column, simd::ScreenedTile& tile) const;

  /// Calls `visit(first_row, first_column, tile)` for each tile on or above the diagonal that holds
  /// one of the first `rows` words.
  template <class Visit>
  void for_each_tile(std::size_t rows, Visit&& visit) const {
    // A band of rows stays in cache while the columns stream past it. The last band comes first:
    // late words are rare and lie close together, so their nearest neighbours are found early.
    constexpr std::size_t kBand = 4 * kTile;
    simd::ScreenedTile tile;
    for (std::size_t bands = (rows + kBand - 1) / kBand; bands > 0; --bands) {
      const std::size_t band = (bands - 1) * kBand;
      for (std::size_t column = band; column < size(); column += kTile) {
        for (std::size_t row = band; row < band + kBand && row < rows && row <= column;
             row += kTile) {
          compute(row, column, tile);
          visit(row, column, tile);
        }
      }
    }
  }

  /// Calls `visit(a, b, cosine)`, with a < b, for each pair above `threshold`. The threshold may
  /// rise as it goes.
  template <class Visit>
  void for_each_edge(const float& threshold, Visit&& visit) const {
    for_each_tile(size(), [&](std::size_t row, std::size_t column, const simd::ScreenedTile& tile) {
      simd::TileBits bits;
      if (!simd::mark_above(tile, threshold, bits)) return;
      for_each_mark(bits, [&](std::size_t i, std::size_t j) {
        if (row + i < column + j) visit(row + i, column + j, between(row + i, column + j));
      });
    });
  }

  /// Calls `visit(row, column)` for those of simd::mark_above.
  template <class Visit>
  static void for_each_mark(const simd::TileBits& bits, Visit&& visit) {
    for (std::size_t j = 0; j < kTile; ++j) {
      bits_of(bits[j]).for_each([&](std::size_t i) { visit(i, j); });
    }
  }

 private:
  [[nodiscard]] simd::CosineBlock block(std::size_t first) const;

  std::size_t pairs_;  // of dimensions
  std::vector<bool> has_vector_;
  // As in simd::CosineBlock:
  Matrix units_;
  Aligned<std::int16_t> integers_;
  std::vector<float> scales_;
  std::vector<float> shifts_;
  std::vector<float> radii_;  // by block: how far its furthest vector is from the centre
};

/// 0, 1, ... rows - 1
std::vector<Row> all_rows(std::size_t rows);

}  // namespace lexigrow
