#include "model/simd/cosine_kernel.h"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/simd/cosine_kernel.cc"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexigrow::simd {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Tag>;
using Whole = hn::RebindToSigned<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());
/// More than the rounding of a bound near 1.
constexpr float kSlack = 3e-7F;

/// A sum of the products of pairs of 16-bit integers, in each lane.
struct PairSums {
  // Written out, since one that the compiler made would lack the instruction set.
  HWY_INLINE PairSums() : sums(hn::Zero(Whole())), more(sums) {}
#if HWY_TARGET == HWY_SCALAR
  HWY_INLINE void add(hn::Vec<Whole> a, hn::Vec<Whole> b) {
    sums.raw += std::int16_t(a.raw) * std::int16_t(b.raw) + (a.raw >> 16) * (b.raw >> 16);
  }
  HWY_INLINE hn::Vec<Whole> total() const { return sums; }
#else
  HWY_INLINE void add(hn::Vec<Whole> a, hn::Vec<Whole> b) {
    const hn::Repartition<std::int16_t, Whole> halves;
    sums = hn::ReorderWidenMulAccumulate(Whole(), hn::BitCast(halves, a), hn::BitCast(halves, b),
                                         sums, more);
  }
  HWY_INLINE hn::Vec<Whole> total() const { return hn::RearrangeToOddPlusEven(sums, more); }
#endif

  hn::Vec<Whole> sums;
  hn::Vec<Whole> more;
};

void screen_for_target(ScreenedTile& tile, std::size_t pairs) {
  constexpr std::size_t kDown = 4;
  constexpr std::size_t kAcross = kLanes == 16 ? 4 : 2;  // as the registers allow
  const Tag d;
  const auto* const rows = reinterpret_cast<const std::int32_t*>(tile.rows.integers);
  const auto* const columns = reinterpret_cast<const std::int32_t*>(tile.columns.integers);
  for (std::size_t column = 0; column < kTile; column += kAcross * kLanes) {
    for (std::size_t row = 0; row < kTile; row += kDown) {
      PairSums sums[kDown * kAcross];
      for (std::size_t at = 0; at < pairs * kTile; at += kTile) {
#pragma GCC unroll 16
        for (std::size_t i = 0; i < kDown * kAcross; ++i) {
          std::int32_t pair = 0;
          std::memcpy(&pair, rows + at + row + i / kAcross, sizeof(pair));
          sums[i].add(hn::Set(Whole(), pair),
                      hn::Load(Whole(), columns + at + column + i % kAcross * kLanes));
        }
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kDown * kAcross; ++i) {
        const std::size_t down = row + i / kAcross;
        const std::size_t across = column + i % kAcross * kLanes;
        const Vector scale =
            hn::Mul(hn::Set(d, tile.rows.scales[down]), hn::LoadU(d, tile.columns.scales + across));
        const Vector shift =
            hn::Add(hn::Set(d, tile.rows.shifts[down]), hn::LoadU(d, tile.columns.shifts + across));
        hn::Store(hn::MulAdd(hn::ConvertTo(d, sums[i].total()), scale, shift), d,
                  &tile.values[down * kTile + across]);
      }
    }
  }
}

/// `at` is a place among the tile's values.
HWY_INLINE float cosine_at(const ScreenedTile& tile, std::size_t at) {
  const Tag d;
  const float* const a = tile.rows.units + at / kTile * tile.stride;
  const float* const b = tile.columns.units + at % kTile * tile.stride;
  Vector sums = hn::Zero(d);
  for (std::size_t k = 0; k < tile.stride; k += kLanes)
    sums = hn::MulAdd(hn::Load(d, a + k), hn::Load(d, b + k), sums);
  return hn::GetLane(hn::SumOfLanes(d, sums));
}

float cosine_for_target(const ScreenedTile& tile, std::size_t at) { return cosine_at(tile, at); }

HWY_INLINE std::uint64_t rows_with_marks(const TileBits& bits) {
  const hn::CappedTag<std::uint64_t, 8> d;
  std::uint64_t rows = 0;
#pragma GCC unroll 16
  for (std::size_t row = 0; row < kTile; row += hn::Lanes(d)) {
    std::uint64_t mask = 0;
    hn::StoreMaskBits(d, hn::Not(hn::Eq(hn::LoadU(d, &bits[row]), hn::Zero(d))),
                      reinterpret_cast<std::uint8_t*>(&mask));
    rows |= mask << row;
  }
  return rows;
}

/// Marks the values that are above `offset` plus their row's floor, or their column's, if there are
/// those. Returns a bit for each row that has a mark.
template <bool kByRow, bool kByColumn>
HWY_INLINE std::uint64_t mark(const Tile& tile, const float* floors, float offset, TileBits& bits) {
  const Tag d;
  Vector bounds[kTile / kLanes];
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kTile / kLanes; ++i)
    bounds[i] = kByColumn ? hn::Add(hn::LoadU(d, floors + i * kLanes), hn::Set(d, offset))
                          : hn::Set(d, offset);
  for (std::size_t row = 0; row < kTile; ++row) {
    const Vector own = hn::Set(d, kByRow ? floors[row] + offset : 0);
    if constexpr (kLanes < 8) bits[row] = 0;
#pragma GCC unroll 16
    for (std::size_t column = 0; column < kTile; column += kLanes) {
      const auto above = hn::Gt(hn::Load(d, &tile.values[row * kTile + column]),
                                kByRow ? own : bounds[column / kLanes]);
      if constexpr (kLanes < 8) {
        std::uint64_t mask = 0;
        hn::StoreMaskBits(d, above, reinterpret_cast<std::uint8_t*>(&mask));
        bits[row] |= mask << column;
      } else {
        hn::StoreMaskBits(d, above, reinterpret_cast<std::uint8_t*>(&bits[row]) + column / 8);
      }
    }
  }
  return rows_with_marks(bits);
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

bool mark_above_for_target(const ScreenedTile& tile, float threshold, TileBits& bits) {
  TileBits unsure;
  if (mark<false, false>(tile, nullptr, threshold - tile.error - kSlack, unsure) == 0) {
    bits = {};
    return false;
  }
  mark<false, false>(tile, nullptr, threshold + tile.error + kSlack, bits);
  for (std::size_t row = 0; row < kTile; ++row) unsure[row] ^= bits[row];
  std::uint16_t places[kTile * kTile + 4];
  const std::size_t size = list_marks(rows_with_marks(unsure), unsure, places);
  for (std::size_t i = 0; i < size; ++i)
    bits[places[i] / kTile] |= std::uint64_t{cosine_at(tile, places[i]) > threshold}
                               << places[i] % kTile;
  return true;
}

/// Gives the columns that have no floor yet one from this tile, which spares most of the offers.
HWY_INLINE void seed_floors(const ScreenedTile& tile, std::size_t count, float* floors) {
  const Tag d;
  const Vector lowest = hn::Set(d, NearestLists::kBelowAll);
  for (std::size_t column = 0; column < kTile && count < kTile; column += kLanes) {
    const Vector known = hn::LoadU(d, floors + column);
    if (hn::AllTrue(d, hn::Gt(known, lowest))) continue;
    Vector highest[kTile];
    for (std::size_t i = 0; i < count; ++i) highest[i] = lowest;
    for (std::size_t row = 0; row < kTile; ++row) {
      Vector value = hn::Load(d, &tile.values[row * kTile + column]);
      value = hn::IfThenElse(hn::Gt(value, lowest), value, lowest);  // for NaN
      for (std::size_t i = count - 1; i > 0; --i)
        highest[i] = hn::Max(highest[i], hn::Min(highest[i - 1], value));
      highest[0] = hn::Max(highest[0], value);
    }
    hn::StoreU(hn::Max(known, hn::Sub(highest[count - 1], hn::Set(d, tile.error + kSlack))), d,
               floors + column);
  }
}

/// `kCount` is `count` if that is known in advance, and otherwise 0.
template <std::size_t kCount>
HWY_INLINE void offer(const NearestLists& lists, std::size_t count, std::size_t place,
                      std::uint32_t number, float cosine) {
  if constexpr (kCount > 0) count = kCount;
  double* const keys = lists.keys + place * count;
  const auto key = std::bit_cast<double>(std::bit_cast<std::uint64_t>(double{cosine}) |
                                         (NearestLists::kNumberBits - number));
#pragma GCC unroll 10
  for (std::size_t at = count - 1; at > 0; --at)
    keys[at] = HWY_MAX(keys[at], HWY_MIN(keys[at - 1], key));
  keys[0] = HWY_MAX(keys[0], key);
  lists.floors[place] = HWY_MAX(lists.floors[place], static_cast<float>(keys[count - 1]) - kSlack);
}

template <std::size_t kCount>
HWY_INLINE void offer_all(const ScreenedTile& tile, std::size_t count, const NearestLists& rows,
                          const NearestLists& columns, bool both_ways) {
  TileBits bits;
  std::uint16_t places[kTile * kTile + 4];
  float cosines[kTile * kTile];
  const auto candidates = [&](std::uint64_t marked) HWY_ATTR {
    const std::size_t size = list_marks(marked, bits, places);
    for (std::size_t i = 0; i < size; ++i) cosines[i] = cosine_at(tile, places[i]);
    return size;
  };
  seed_floors(tile, count, columns.floors);
  const float offset = -tile.error - kSlack;
  for (std::size_t i = 0, size = candidates(mark<true, false>(tile, rows.floors, offset, bits));
       i < size; ++i)
    offer<kCount>(rows, count, places[i] / kTile, columns.numbers[places[i] % kTile], cosines[i]);
  if (!both_ways) return;
  for (std::size_t i = 0, size = candidates(mark<false, true>(tile, columns.floors, offset, bits));
       i < size; ++i)
    offer<kCount>(columns, count, places[i] % kTile, rows.numbers[places[i] / kTile], cosines[i]);
}

void keep_nearest_for_target(const ScreenedTile& tile, std::size_t count, const NearestLists& rows,
                             const NearestLists& columns, bool both_ways) {
  // The same code, compiled once more for the default.
  if (count == 10) return offer_all<10>(tile, count, rows, columns, both_ways);
  offer_all<0>(tile, count, rows, columns, both_ways);
}

}  // namespace HWY_NAMESPACE
}  // namespace lexigrow::simd
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexigrow::simd {

HWY_EXPORT(screen_for_target);
HWY_EXPORT(cosine_for_target);
HWY_EXPORT(mark_above_for_target);
HWY_EXPORT(keep_nearest_for_target);

void screen(ScreenedTile& tile, std::size_t pairs) {
  HWY_DYNAMIC_DISPATCH(screen_for_target)(tile, pairs);
}

float cosine(const ScreenedTile& tile, std::size_t row, std::size_t column) {
  return HWY_DYNAMIC_DISPATCH(cosine_for_target)(tile, row * kTile + column);
}

bool mark_above(const ScreenedTile& tile, float threshold, TileBits& bits) {
  return HWY_DYNAMIC_DISPATCH(mark_above_for_target)(tile, threshold, bits);
}

void keep_nearest(const ScreenedTile& tile, std::size_t count, const NearestLists& rows,
                  const NearestLists& columns, bool both_ways) {
  HWY_DYNAMIC_DISPATCH(keep_nearest_for_target)(tile, count, rows, columns, both_ways);
}

}  // namespace lexigrow::simd
#endif
