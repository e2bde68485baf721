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
  HWY_INLINE PairSums() {}  // NOLINT(modernize-use-equals-default)
  HWY_INLINE void clear() { sums = more = hn::Zero(Whole()); }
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
  // Copies, which a store to the tile cannot be thought to change.
  const CosineBlock left = tile.rows;
  const CosineBlock top = tile.columns;
  const auto* const rows = reinterpret_cast<const std::int32_t*>(left.integers);
  const auto* const columns = reinterpret_cast<const std::int32_t*>(top.integers);
  for (std::size_t column = 0; column < kTile; column += kAcross * kLanes) {
    for (std::size_t row = 0; row < kTile; row += kDown) {
      PairSums sums[kDown * kAcross];
#pragma GCC unroll 16
      for (PairSums& sum : sums) sum.clear();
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
            hn::Mul(hn::Set(d, left.scales[down]), hn::LoadU(d, top.scales + across));
        const Vector shift =
            hn::Add(hn::Set(d, left.shifts[down]), hn::LoadU(d, top.shifts + across));
        hn::Store(hn::MulAdd(hn::ConvertTo(d, sums[i].total()), scale, shift), d,
                  &tile.values[down * kTile + across]);
      }
    }
  }
}

HWY_INLINE float dot(const float* a, const float* b, std::size_t stride) {
  const Tag d;
  Vector sums = hn::Zero(d);
  for (std::size_t k = 0; k < stride; k += kLanes)
    sums = hn::MulAdd(hn::Load(d, a + k), hn::Load(d, b + k), sums);
  return hn::GetLane(hn::SumOfLanes(d, sums));
}

float cosine_for_target(const float* a, const float* b, std::size_t stride) {
  return dot(a, b, stride);
}

/// One pass for two tests. Sets bit `row` of `first[column]` where the value is above
/// `first_bound(row, column)`, which is a Vector for the columns from that one; `second` likewise.
template <class FirstBound, class SecondBound>
HWY_INLINE void mark(const Tile& tile, const FirstBound& first_bound, TileBits& first,
                     const SecondBound& second_bound, TileBits& second) {
  constexpr std::size_t kHalf = kTile / 2;
  const Tag d;
  const hn::RebindToUnsigned<Tag> bits;
  HWY_ALIGN std::uint32_t halves[2][2][kTile];  // by test, half of the rows, and column
  for (std::size_t column = 0; column < kTile; column += kLanes) {
    auto first_low = hn::Zero(bits);
    auto first_high = first_low;
    auto second_low = first_low;
    auto second_high = first_low;
    auto bit = hn::Set(bits, 1);
    const auto add = [&](auto& marks, std::size_t row, Vector bound) HWY_ATTR {
      const auto is_above = hn::Gt(hn::Load(d, &tile.values[row * kTile + column]), bound);
      marks = hn::IfThenElse(hn::RebindMask(bits, is_above), hn::Or(marks, bit), marks);
    };
#pragma GCC unroll 2
    for (std::size_t row = 0; row < kHalf; ++row, bit = hn::Add(bit, bit)) {
      add(first_low, row, first_bound(row, column));
      add(second_low, row, second_bound(row, column));
      add(first_high, row + kHalf, first_bound(row + kHalf, column));
      add(second_high, row + kHalf, second_bound(row + kHalf, column));
    }
    hn::Store(first_low, bits, &halves[0][0][column]);
    hn::Store(first_high, bits, &halves[0][1][column]);
    hn::Store(second_low, bits, &halves[1][0][column]);
    hn::Store(second_high, bits, &halves[1][1][column]);
  }
  for (std::size_t column = 0; column < kTile; ++column) {
    first[column] = halves[0][0][column] | std::uint64_t{halves[0][1][column]} << kHalf;
    second[column] = halves[1][0][column] | std::uint64_t{halves[1][1][column]} << kHalf;
  }
}

/// A bit for each element that is not 0.
HWY_INLINE std::uint64_t occupied(const TileBits& bits) {
  const hn::CappedTag<std::uint64_t, 8> d;
  std::uint64_t found = 0;
#pragma GCC unroll 16
  for (std::size_t at = 0; at < kTile; at += hn::Lanes(d)) {
    std::uint64_t mask = 0;
    hn::StoreMaskBits(d, hn::Not(hn::Eq(hn::LoadU(d, &bits[at]), hn::Zero(d))),
                      reinterpret_cast<std::uint8_t*>(&mask));
    found |= mask << at;
  }
  return found;
}

/// Calls `visit(row, column)` for each mark. They are listed first, so that the visits are one loop
/// whose end alone is a surprise.
template <class Visit>
HWY_INLINE void visit_marks(const TileBits& bits, const Visit& visit) {
  std::uint16_t places[kTile * kTile + 4];
  std::size_t size = 0;
  for (std::uint64_t columns = occupied(bits); columns != 0; columns &= columns - 1) {
    const std::size_t column = std::countr_zero(columns);
    const std::size_t end = size + hwy::PopCount(bits[column]);
    for (std::uint64_t rest = bits[column]; size < end;) {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, rest &= rest - 1)
        places[size++] = std::countr_zero(rest) * kTile + column;
    }
    size = end;
  }
  for (std::size_t i = 0; i < size; ++i) visit(places[i] / kTile, places[i] % kTile);
}

bool mark_above_for_target(const ScreenedTile& tile, float threshold, TileBits& bits) {
  const auto everywhere = [](float bound) HWY_ATTR {
    return [bound](std::size_t, std::size_t) HWY_ATTR { return hn::Set(Tag(), bound); };
  };
  TileBits unsure;
  mark(tile, everywhere(threshold - tile.error - kSlack), unsure,
       everywhere(threshold + tile.error + kSlack), bits);
  if (occupied(unsure) == 0) return false;
  for (std::size_t column = 0; column < kTile; ++column) unsure[column] ^= bits[column];
  visit_marks(unsure, [&](std::size_t row, std::size_t column) HWY_ATTR {
    const float exact = dot(tile.rows.units + row * tile.stride,
                            tile.columns.units + column * tile.stride, tile.stride);
    bits[column] |= std::uint64_t{exact > threshold} << row;
  });
  return true;
}

/// Gives the columns that have no floor yet one from this tile, which spares most of the offers.
HWY_INLINE void seed_floors(const ScreenedTile& tile, std::size_t count, float* floors) {
  const Tag d;
  const Vector lowest = hn::Set(d, NearestBounds::kBelowAll);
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

/// Puts a value in its place in a falling list, without a branch. It reads the float before it.
HWY_INLINE void insert(float* list, std::size_t count, float value) {
  const Tag d;
  const Vector entrant = hn::Set(d, value);
  for (std::size_t at = hwy::RoundUpTo(count, kLanes); at > 0;) {
    at -= kLanes;
    const Vector capped = hn::Min(hn::LoadU(d, list + at - 1), entrant);
    const Vector rising = hn::IfThenElse(hn::FirstN(d, at == 0 ? 1 : 0), entrant, capped);
    hn::Store(hn::Max(hn::Load(d, list + at), rising), d, list + at);
  }
}

Candidate* list_candidates_for_target(const ScreenedTile& tile, std::uint32_t first_row,
                                      std::uint32_t first_column, bool both_ways,
                                      NearestBounds bounds, Candidate* out) {
  const Tag d;
  const float doubt = tile.error + kSlack;
  seed_floors(tile, bounds.count, bounds.floors + first_column);
  HWY_ALIGN float row_bounds[kTile];
  HWY_ALIGN float column_bounds[kTile];
  for (std::size_t i = 0; i < kTile; ++i) {
    row_bounds[i] = bounds.floors[first_row + i] - doubt;
    column_bounds[i] = bounds.floors[first_column + i] - doubt;
  }
  TileBits for_rows;
  TileBits for_columns;
  mark(
      tile, [&](std::size_t row, std::size_t) HWY_ATTR { return hn::Set(d, row_bounds[row]); },
      for_rows,
      [&](std::size_t, std::size_t column) HWY_ATTR { return hn::Load(d, column_bounds + column); },
      for_columns);
  const auto offer = [&](std::uint32_t word, std::uint32_t other, float value) HWY_ATTR {
    float* const list = bounds.lists + word * bounds.stride;
    insert(list, bounds.count, value - doubt);
    bounds.floors[word] = HWY_MAX(bounds.floors[word], list[bounds.count - 1]);
    *out++ = {word, other, value + doubt};
  };
  visit_marks(for_rows, [&](std::size_t row, std::size_t column) HWY_ATTR {
    offer(first_row + row, first_column + column, tile.values[row * kTile + column]);
  });
  if (!both_ways) return out;
  visit_marks(for_columns, [&](std::size_t row, std::size_t column) HWY_ATTR {
    offer(first_column + column, first_row + row, tile.values[row * kTile + column]);
  });
  return out;
}

}  // namespace HWY_NAMESPACE
}  // namespace lexigrow::simd
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexigrow::simd {

HWY_EXPORT(screen_for_target);
HWY_EXPORT(cosine_for_target);
HWY_EXPORT(mark_above_for_target);
HWY_EXPORT(list_candidates_for_target);

void screen(ScreenedTile& tile, std::size_t pairs) {
  HWY_DYNAMIC_DISPATCH(screen_for_target)(tile, pairs);
}

float cosine(const float* a, const float* b, std::size_t stride) {
  return HWY_DYNAMIC_DISPATCH(cosine_for_target)(a, b, stride);
}

bool mark_above(const ScreenedTile& tile, float threshold, TileBits& bits) {
  return HWY_DYNAMIC_DISPATCH(mark_above_for_target)(tile, threshold, bits);
}

Candidate* list_candidates(const ScreenedTile& tile, std::uint32_t first_row,
                           std::uint32_t first_column, bool both_ways, const NearestBounds& bounds,
                           Candidate* out) {
  return HWY_DYNAMIC_DISPATCH(list_candidates_for_target)(tile, first_row, first_column, both_ways,
                                                          bounds, out);
}

}  // namespace lexigrow::simd
#endif
