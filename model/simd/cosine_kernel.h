#pragma once

#include <cstddef>
#include <cstdint>

#include "model/simd/tile_kernel.h"

/// Cosines are screened in 16-bit integers, which takes half the time of floats. Any that the
/// screen cannot place on one side of a bound is then computed in floats, so no result depends on
/// it.
namespace lexigrow::simd {

/// kTile unit vectors, each also as m + scale * q, where m is common to all blocks and q is a
/// vector of 16-bit integers. The cosine of two is then about scale * scale' * (q . q') + shift +
/// shift'.
struct CosineBlock {
  const float* units;  ///< aligned rows, `stride` apart and padded with zeros
  /// For each pair of dimensions, that pair of each q in turn.
  const std::int16_t* integers;
  const float* scales;  ///< NaN where there is no vector
  const float* shifts;
};

struct ScreenedTile : Tile {
  CosineBlock rows;
  CosineBlock columns;
  std::size_t stride;
  float error;  ///< no value is further from its cosine()
};

/// Fills the values from the blocks, which have so many `pairs` of dimensions.
void screen(ScreenedTile& tile, std::size_t pairs);

/// A pair of words gives the same bits wherever it falls, and whichever comes first.
float cosine(const ScreenedTile& tile, std::size_t row, std::size_t column);

/// Marks the cosines above a threshold. False if there is none.
bool mark_above(const ScreenedTile& tile, float threshold, TileBits& bits);

/// The nearest words so far of a tile's rows, or of its columns. A *key* is a cosine as a double,
/// with a word's number in the 29 bits that a float leaves free: one comparison then orders two
/// neighbours by cosine and by number, and a list can be updated without a branch.
struct NearestLists {
  static constexpr std::uint64_t kNumberBits = (1U << 29) - 1;

  static constexpr float kBelowAll = -2;

  double* keys;                  ///< `count` for each word, falling
  float* floors;                 ///< under the last cosine that each list will end with
  const std::uint32_t* numbers;  ///< the words' own
};

/// Offers each column to each row's list and, if `both_ways`, each row to each column's.
void keep_nearest(const ScreenedTile& tile, std::size_t count, const NearestLists& rows,
                  const NearestLists& columns, bool both_ways);

}  // namespace lexigrow::simd
