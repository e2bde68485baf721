#include "model/simd/tile_kernel.h"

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
                                std::size_t from, std::size_t to, Tile& tile) {
  for (std::size_t column = 0; column < kTile; column += kStrip) {
    for (std::size_t row = 0; row < kTile; row += kDown) {
      multiply_strip(rows + (row - row % kStrip) * dimensions + row % kStrip + from * kStrip,
                     columns + column * dimensions + from * kStrip, to - from,
                     &tile.values[row * kTile + column]);
    }
  }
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
HWY_EXPORT(transpose_for_target);
HWY_EXPORT(add_row_counts_for_target);
HWY_EXPORT(count_common_for_target);

void multiply_blocks(const float* rows, const float* columns, std::size_t dimensions,
                     std::size_t from, std::size_t to, Tile& tile) {
  HWY_DYNAMIC_DISPATCH(multiply_blocks_for_target)(rows, columns, dimensions, from, to, tile);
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
