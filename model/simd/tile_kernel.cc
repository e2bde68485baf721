#include "model/simd/tile_kernel.h"

#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/simd/tile_kernel.cc"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexigrow::simd {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kStrip>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());
constexpr std::size_t kAcross = kStrip / kLanes;
/// Rows at a time, for eight independent sums.
constexpr std::size_t kDown = kAcross >= 8 ? 1 : 8 / kAcross;

HWY_INLINE void multiply_strip(const float* rows, const float* strip, std::size_t dimensions,
                               float* out) {
  const Tag d;
  Vector sums[kDown * kAcross];
#pragma GCC unroll 16
  for (Vector& sum : sums) sum = hn::Zero(d);
#pragma GCC unroll 4
  for (std::size_t at = 0; at < dimensions * kStrip; at += kStrip) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kDown * kAcross; ++i) {
      sums[i] = hn::MulAdd(hn::Set(d, rows[at + i / kAcross]),
                           hn::Load(d, strip + at + i % kAcross * kLanes), sums[i]);
    }
  }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kDown * kAcross; ++i) {
    hn::Store(sums[i], d, out + i / kAcross * kTile + i % kAcross * kLanes);
  }
}

void multiply_blocks_for_target(const float* rows, const float* columns, std::size_t dimensions,
                                Tile& tile) {
  for (std::size_t column = 0; column < kTile; column += kStrip) {
    for (std::size_t row = 0; row < kTile; row += kDown) {
      multiply_strip(rows + (row - row % kStrip) * dimensions + row % kStrip,
                     columns + column * dimensions, dimensions, &tile.values[row * kTile + column]);
    }
  }
}

/// `floor(row, column)` gives those of kLanes columns. Returns a bit for each row that has a mark.
template <class Floor>
HWY_INLINE std::uint64_t mark(const Tile& tile, const Floor& floor, TileBits& bits) {
  const Tag d;
  for (std::size_t row = 0; row < kTile; ++row) {
    if constexpr (kLanes < 8) bits[row] = 0;
#pragma GCC unroll 16
    for (std::size_t column = 0; column < kTile; column += kLanes) {
      const auto above =
          hn::Gt(hn::Load(d, &tile.values[row * kTile + column]), floor(row, column));
      if constexpr (kLanes < 8) {
        std::uint64_t mask = 0;
        hn::StoreMaskBits(d, above, reinterpret_cast<std::uint8_t*>(&mask));
        bits[row] |= mask << column;
      } else {
        hn::StoreMaskBits(d, above, reinterpret_cast<std::uint8_t*>(&bits[row]) + column / 8);
      }
    }
  }
  std::uint64_t marked = 0;
  for (std::size_t row = 0; row < kTile; ++row) marked |= std::uint64_t{bits[row] != 0} << row;
  return marked;
}

// These are not lambdas, which some compilers do not give the instruction set.
struct OneFloor {
  HWY_INLINE Vector operator()(std::size_t, std::size_t) const { return hn::Set(Tag(), floor); }
  float floor;
};
struct RowFloors {
  HWY_INLINE Vector operator()(std::size_t row, std::size_t) const {
    return hn::Set(Tag(), floors[row]);
  }
  const float* floors;
};
struct ColumnFloors {
  HWY_INLINE Vector operator()(std::size_t, std::size_t column) const {
    return hn::LoadU(Tag(), floors + column);
  }
  const float* floors;
};

bool mark_above_for_target(const Tile& tile, float threshold, TileBits& bits) {
  return mark(tile, OneFloor{threshold}, bits) != 0;
}

/// `kCount` is `count` if that is known in advance, and otherwise 0.
template <std::size_t kCount>
HWY_INLINE void offer(const NearestLists& lists, std::size_t count, std::size_t place,
                      std::uint32_t number, float cosine) {
  constexpr std::uint64_t kBits = NearestLists::kNumberBits;
  if constexpr (kCount > 0) count = kCount;
  double* const keys = lists.keys + place * count;
  const auto key =
      std::bit_cast<double>(std::bit_cast<std::uint64_t>(double{cosine}) | (kBits - number));
  for (std::size_t at = count - 1; at > 0; --at)
    keys[at] = HWY_MAX(keys[at], HWY_MIN(keys[at - 1], key));
  keys[0] = HWY_MAX(keys[0], key);
  lists.floors[place] =
      static_cast<float>(keys[count - 1]) - 2 * std::numeric_limits<float>::epsilon();
}

/// Lists the marked places first, so that the offers are one loop whose end alone is a surprise.
HWY_INLINE std::size_t list_marks(std::uint64_t rows, const TileBits& bits, std::uint16_t* places) {
  std::size_t size = 0;
  for (; rows != 0; rows &= rows - 1) {
    const std::size_t row = std::countr_zero(rows);
    const std::size_t end = size + hwy::PopCount(bits[row]);
    for (std::uint64_t rest = bits[row]; size < end;) {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, rest &= rest - 1)
        places[size++] = row * kTile + std::countr_zero(rest);
    }
    size = end;
  }
  return size;
}

template <std::size_t kCount>
HWY_INLINE void offer_all(const Tile& tile, std::size_t count, const NearestLists& rows,
                          const NearestLists& columns, bool both_ways) {
  TileBits bits;
  std::uint16_t places[kTile * kTile + 4];
  std::size_t size = list_marks(mark(tile, RowFloors{rows.floors}, bits), bits, places);
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t at = places[i];
    offer<kCount>(rows, count, at / kTile, columns.numbers[at % kTile], tile.values[at]);
  }
  size = both_ways ? list_marks(mark(tile, ColumnFloors{columns.floors}, bits), bits, places) : 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t at = places[i];
    offer<kCount>(columns, count, at % kTile, rows.numbers[at / kTile], tile.values[at]);
  }
}

void keep_nearest_for_target(const Tile& tile, std::size_t count, const NearestLists& rows,
                             const NearestLists& columns, bool both_ways) {
  // The same code, compiled once more for the default.
  if (count == 10) return offer_all<10>(tile, count, rows, columns, both_ways);
  offer_all<0>(tile, count, rows, columns, both_ways);
}

/// Swaps the off-diagonal quarters of every square of side 2 * kHalf, then of those within them.
template <std::size_t kHalf>
HWY_INLINE void swap_quarters(std::uint64_t* bits, std::uint64_t low_halves) {
  const hn::CappedTag<std::uint64_t, kHalf> d;
  for (std::size_t square = 0; square < kTile; square += 2 * kHalf) {
    for (std::size_t row = square; row < square + kHalf; row += hn::Lanes(d)) {
      const auto upper = hn::LoadU(d, bits + row);
      const auto lower = hn::LoadU(d, bits + row + kHalf);
      const auto differ =
          hn::And(hn::Xor(hn::ShiftRight<kHalf>(upper), lower), hn::Set(d, low_halves));
      hn::StoreU(hn::Xor(upper, hn::ShiftLeft<kHalf>(differ)), d, bits + row);
      hn::StoreU(hn::Xor(lower, differ), d, bits + row + kHalf);
    }
  }
  if constexpr (kHalf > 1) swap_quarters<kHalf / 2>(bits, low_halves ^ (low_halves << kHalf / 2));
}

void transpose_for_target(TileBits& bits) { swap_quarters<kTile / 2>(bits.data(), UINT32_MAX); }

void add_row_counts_for_target(const TileBits& bits, std::int32_t* counts) {
  for (std::size_t row = 0; row < kTile; ++row) {
    counts[row] += static_cast<std::int32_t>(hwy::PopCount(bits[row]));
  }
}

std::size_t count_common_for_target(const std::uint64_t* a, const std::uint64_t* b,
                                    std::size_t size) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < size; ++i) count += hwy::PopCount(a[i] & b[i]);
  return count;
}

}  // namespace HWY_NAMESPACE
}  // namespace lexigrow::simd
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexigrow::simd {

HWY_EXPORT(multiply_blocks_for_target);
HWY_EXPORT(mark_above_for_target);
HWY_EXPORT(keep_nearest_for_target);
HWY_EXPORT(transpose_for_target);
HWY_EXPORT(add_row_counts_for_target);
HWY_EXPORT(count_common_for_target);

void multiply_blocks(const float* rows, const float* columns, std::size_t dimensions, Tile& tile) {
  HWY_DYNAMIC_DISPATCH(multiply_blocks_for_target)(rows, columns, dimensions, tile);
}

bool mark_above(const Tile& tile, float threshold, TileBits& bits) {
  return HWY_DYNAMIC_DISPATCH(mark_above_for_target)(tile, threshold, bits);
}

void keep_nearest(const Tile& tile, std::size_t count, const NearestLists& rows,
                  const NearestLists& columns, bool both_ways) {
  HWY_DYNAMIC_DISPATCH(keep_nearest_for_target)(tile, count, rows, columns, both_ways);
}

void transpose(TileBits& bits) { HWY_DYNAMIC_DISPATCH(transpose_for_target)(bits); }

void add_row_counts(const TileBits& bits, std::int32_t* counts) {
  HWY_DYNAMIC_DISPATCH(add_row_counts_for_target)(bits, counts);
}

std::size_t count_common(const std::uint64_t* a, const std::uint64_t* b, std::size_t size) {
  return HWY_DYNAMIC_DISPATCH(count_common_for_target)(a, b, size);
}

}  // namespace lexigrow::simd
#endif
