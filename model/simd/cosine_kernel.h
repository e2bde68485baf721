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

/// Of two of a CosineBlock's `units`. It gives the same bits whichever comes first.
float cosine(const float* a, const float* b, std::size_t stride);

/// Marks the cosines above a threshold: bit i of element j for row i, column j. False only if there
/// is none.
bool mark_above(const ScreenedTile& tile, float threshold, TileBits& bits);

/// What the screen has shown so far of each word's `count` highest cosines.
struct NearestBounds {
  static constexpr float kBelowAll = -2;

  std::size_t count;
  std::size_t stride;  ///< of the lists: `count` or more, in whole cache lines
  float* lists;        ///< the highest lower bounds, falling; the float before them is readable
  float* floors;       ///< no higher than the last of those cosines will be
};

/// A word that may be among another's nearest.
struct Candidate {
  std::uint32_t word;
  std::uint32_t neighbour;
  float most;  ///< their cosine is no higher
};

/// Lists each row's candidates among the columns and, if `both_ways`, each column's among the rows,
/// and raises the bounds. `out` has room for two tiles; the new end is returned.
Candidate* list_candidates(const ScreenedTile& tile, std::uint32_t first_row,
                           std::uint32_t first_column, bool both_ways, const NearestBounds& bounds,
                           Candidate* out);

}  // namespace lexigrow::simd
