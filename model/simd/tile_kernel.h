#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// Similarities are computed a tile at a time: kTile words against kTile words.
namespace lexigrow::simd {

inline constexpr std::size_t kTile = 64;
/// A block of kTile vectors is packed as strips of kStrip, each stored dimension by dimension.
inline constexpr std::size_t kStrip = 16;

struct Tile {
  alignas(64) std::array<float, kTile * kTile> values;
  [[nodiscard]] float at(std::size_t row, std::size_t column) const {
    return values[row * kTile + column];
  }
};

/// Bit j of element i stands for row i, column j.
using TileBits = std::array<std::uint64_t, kTile>;

/// The dot products of two packed blocks. Each is summed in the order of the dimensions, so a pair
/// of words gives the same bits wherever it falls in a tile and whichever word comes first.
void multiply_blocks(const float* rows, const float* columns, std::size_t dimensions, Tile& tile);

/// Marks the values above a threshold. False if there is none.
bool mark_above(const Tile& tile, float threshold, TileBits& bits);

/// The nearest words so far of a tile's rows, or of its columns. A *key* is a cosine as a double,
/// with a word's number in the 29 bits that a float leaves free: one comparison then orders two
/// neighbours by cosine and by number, and a list can be updated without a branch.
struct NearestLists {
  static constexpr std::uint64_t kNumberBits = (1U << 29) - 1;

  double* keys;                  ///< `count` for each word, falling
  float* floors;                 ///< just under each word's last cosine
  const std::uint32_t* numbers;  ///< the words' own
};

/// Offers each column to each row's list and, if `both_ways`, each row to each column's.
void keep_nearest(const Tile& tile, std::size_t count, const NearestLists& rows,
                  const NearestLists& columns, bool both_ways);

void transpose(TileBits& bits);

/// Adds each row's number of marks to its count.
void add_row_counts(const TileBits& bits, std::int32_t* counts);

/// How many bits are set in both of two arrays.
std::size_t count_common(const std::uint64_t* a, const std::uint64_t* b, std::size_t size);

}  // namespace lexigrow::simd
