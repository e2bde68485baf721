#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// Products, and sets of pairs, are taken a tile at a time: kTile rows against kTile rows.
namespace lexigrow::simd {

inline constexpr std::size_t kTile = 64;
/// A block of kTile vectors is packed as strips of kStrip, each stored dimension by dimension.
inline constexpr std::size_t kStrip = 16;

struct Tile {
  alignas(64) std::array<float, kTile * kTile> values;
};

/// A bit for each pair of a tile.
struct alignas(64) TileBits : std::array<std::uint64_t, kTile> {};

/// The dot products of two packed blocks, over their dimensions `from` to before `to`.
void multiply_blocks(const float* rows, const float* columns, std::size_t dimensions,
                     std::size_t from, std::size_t to, Tile& tile);

void transpose(TileBits& bits);

/// Adds each element's number of marks to its count.
void add_row_counts(const TileBits& bits, std::int32_t* counts);

/// How many bits are set in both of two arrays.
std::size_t count_common(const std::uint64_t* a, const std::uint64_t* b, std::size_t size);

}  // namespace lexigrow::simd
