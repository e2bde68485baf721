#include "model/simd/skipgram_kernel.h"

#include <algorithm>
#include <cstring>

#include "model/random.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/simd/skipgram_kernel.cc"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexigrow::simd {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());
constexpr std::size_t kGroup = 8;

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void store_sums(const Vector* four, float* sums) {
  for (int i = 0; i < 4; ++i) sums[i] = hn::GetLane(four[i]);
}
#else
template <class D>
HWY_INLINE void store_block_sum(D d, hn::Vec<D> blocks, float* sums) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::Store(blocks, d, sums);
  } else {
    const hn::Half<D> half;
    store_block_sum(half, hn::Add(hn::LowerHalf(half, blocks), hn::UpperHalf(half, blocks)), sums);
  }
}

/// The lane sums of four vectors at once, by transposing as it adds.
HWY_INLINE void store_sums(const Vector* four, float* sums) {
  const Tag d;
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto ab = hn::BitCast(pairs, hn::Add(hn::InterleaveLower(d, four[0], four[1]),
                                             hn::InterleaveUpper(d, four[0], four[1])));
  const auto cd = hn::BitCast(pairs, hn::Add(hn::InterleaveLower(d, four[2], four[3]),
                                             hn::InterleaveUpper(d, four[2], four[3])));
  store_block_sum(d,
                  hn::Add(hn::BitCast(d, hn::InterleaveLower(pairs, ab, cd)),
                          hn::BitCast(d, hn::InterleaveUpper(pairs, ab, cd))),
                  sums);
}
#endif

/// Eight dot products side by side, which hides the latency of each.
HWY_INLINE void dot_group(const float* word, float* const* rows, std::size_t length, float* dots) {
  const Tag d;
  Vector sums[kGroup];
#pragma GCC unroll 8
  for (Vector& sum : sums) sum = hn::Zero(d);
#pragma GCC unroll 4
  for (std::size_t at = 0; at < length; at += kLanes) {
    const Vector w = hn::Load(d, word + at);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kGroup; ++i) {
      sums[i] = hn::MulAdd(w, hn::Load(d, rows[i] + at), sums[i]);
    }
  }
  store_sums(sums, dots);
  store_sums(sums + 4, dots + 4);
}

/// Turns a group's dot products into gains. Target 0 of the first group is the context, and any
/// other that equals it is skipped.
HWY_INLINE void dots_to_gains(const Row* targets, const Step& step, bool first_group,
                              float* values) {
  const hn::CappedTag<float, kGroup> d;
  const hn::RebindToUnsigned<decltype(d)> ids;
  for (std::size_t at = 0; at < kGroup; at += hn::Lanes(d)) {
    const auto skipped =
        hn::RebindMask(d, hn::Eq(hn::LoadU(ids, targets + at), hn::Set(ids, step.context)));
    const auto positive = hn::FirstN(d, first_group && at == 0 ? 1 : 0);
    const auto rate = hn::Set(d, step.rate);
    const auto scale = hn::IfThenElse(positive, rate, hn::IfThenZeroElse(skipped, hn::Neg(rate)));
    // 1 - sigmoid(x) is sigmoid(-x). Clamping keeps clear of subnormal numbers, which are slow.
    const auto dot = hn::Clamp(hn::Load(d, values + at), hn::Set(d, -30), hn::Set(d, 30));
    const auto odds = hn::Exp(d, hn::IfThenElse(positive, dot, hn::Neg(dot)));
    hn::Store(hn::Div(scale, hn::Add(hn::Set(d, 1), odds)), d, values + at);
  }
}

/// The targets of some steps in a row. Each step has `width` of them: its context, its negatives,
/// and its context again to fill whole groups.
struct Targets {
  static constexpr std::size_t kSize = 4096;

  /// Each stage is a short loop of its own, so that all but the table's are vectorised.
  HWY_INLINE void choose(std::span<const Step> steps, const Negatives negatives,
                         std::uint64_t first_pair, std::size_t width, float* contexts,
                         std::size_t stride) {
    Row room[kSize];
    const std::span drawn(room, steps.size() * negatives.count);
    fill_random(negatives.key, first_pair * negatives.count, drawn);
#pragma GCC unroll 4
    for (Row& id : drawn) id = negatives.table.draw(id);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      std::fill_n(ids + step * width, width, steps[step].context);
      std::memcpy(ids + step * width + 1, room + step * negatives.count,
                  negatives.count * sizeof(Row));
    }
    const std::size_t size = steps.size() * width;
    for (std::size_t i = 0; i < size; ++i) rows[i] = contexts + ids[i] * stride;
    std::fill_n(rows + size, width, contexts);
  }

  Row ids[kSize];
  float* rows[kSize + kMostNegatives + 1];  ///< with room for the last step's prefetches
};

/// GCC would otherwise load the vector again for each instruction that uses it.
HWY_INLINE Vector load_once(const float* from) {
  Vector loaded = hn::Load(Tag(), from);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  asm("" : "+v"(loaded.raw));
#endif
  return loaded;
}

/// Updates kWidth vectors' worth of columns, with the word's old and new values held in registers.
/// Meanwhile it fetches the same columns of the next step's rows, which follow in `rows`.
template <std::size_t kWidth>
HWY_INLINE void update_columns(float* word, float* const* rows, const float* gains,
                               std::size_t width, std::size_t at) {
  constexpr std::size_t kFetched = 32;  // floats: a prefetch brings in two cache lines
  const Tag d;
  Vector before[kWidth];
  Vector after[kWidth];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kWidth; ++i)
    after[i] = before[i] = hn::Load(d, word + at + i * kLanes);
#pragma GCC unroll 1
  for (std::size_t target = 0; target < width; ++target) {
    const float* const ahead = rows[width + target] + hwy::RoundUpTo(at, kFetched);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWidth * kLanes; i += kFetched) hwy::Prefetch(ahead + i);
    const Vector gain = hn::Set(d, gains[target]);
    float* row = rows[target] + at;
    asm("" : "+r"(row));  // one base register, where GCC would keep an offset per column
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWidth; ++i) {
      const Vector context = load_once(row + i * kLanes);
      after[i] = hn::MulAdd(gain, context, after[i]);
      hn::Store(hn::MulAdd(gain, before[i], context), d, row + i * kLanes);
    }
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kWidth; ++i) hn::Store(after[i], d, word + at + i * kLanes);
}

/// Seven vectors, old and new, are as many as sixteen registers hold.
template <std::size_t kWidth = 7>
HWY_INLINE void update(float* word, float* const* rows, const float* gains, std::size_t width,
                       std::size_t at, std::size_t length) {
  for (; at + kWidth * kLanes <= length; at += kWidth * kLanes)
    update_columns<kWidth>(word, rows, gains, width, at);
  if constexpr (kWidth > 1) update<kWidth - 1>(word, rows, gains, width, at, length);
}

/// `kNegatives` and `kLength` are the number of negatives and of padded columns if they are known
/// in advance, and otherwise 0.
template <std::size_t kNegatives, std::size_t kLength>
HWY_INLINE void take_steps(Matrix& words, Matrix& contexts, std::span<const Step> steps,
                           Negatives negatives, std::uint64_t first_pair, float* errors) {
  if constexpr (kNegatives > 0) negatives.count = kNegatives;
  const std::size_t width = hwy::RoundUpTo(negatives.count + 1, kGroup);
  const std::size_t length = kLength > 0 ? kLength : hwy::RoundUpTo(words.columns(), kLanes);
  const std::size_t stride = hwy::RoundUpTo(length, 16);
  float* const word_rows = words.data();
  HWY_ALIGN_MAX float gains[kMostNegatives + 1];
  Targets targets;
  while (!steps.empty()) {
    const auto some = steps.first(std::min(steps.size(), Targets::kSize / width));
    targets.choose(some, negatives, first_pair, width, contexts.data(), stride);
    for (std::size_t i = 0; i < some.size(); ++i) {
      const Step step = some[i];
      float* const word = word_rows + step.word * stride;
      float* const* const rows = targets.rows + i * width;
#pragma GCC unroll 1
      for (std::size_t first = 0; first < width; first += kGroup) {
        dot_group(word, rows + first, length, gains + first);
        dots_to_gains(targets.ids + i * width + first, step, first == 0, gains + first);
      }
      const float* const next_word =
          word_rows + some[std::min(i + 1, some.size() - 1)].word * stride;
#pragma GCC unroll 8
      for (std::size_t at = 0; at < length; at += 16) hwy::Prefetch(next_word + at);
      *errors++ = gains[0] / step.rate;
      update(word, rows, gains, width, 0, length);
    }
    steps = steps.subspan(some.size());
    first_pair += some.size();
  }
}

void train_steps_for_target(Matrix& words, Matrix& contexts, std::span<const Step> steps,
                            const Negatives& negatives, std::uint64_t first_pair, float* errors) {
  // The same code, compiled once more with the default sizes as constants.
  if (negatives.count == 15 && words.columns() == 100) {
    take_steps<15, hwy::RoundUpTo(100, kLanes)>(words, contexts, steps, negatives, first_pair,
                                                errors);
  } else {
    take_steps<0, 0>(words, contexts, steps, negatives, first_pair, errors);
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace lexigrow::simd
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexigrow::simd {

HWY_EXPORT(train_steps_for_target);

void train_steps(Matrix& words, Matrix& contexts, std::span<const Step> steps,
                 const Negatives& negatives, std::uint64_t first_pair, float* errors) {
  HWY_DYNAMIC_DISPATCH(train_steps_for_target)
  (words, contexts, steps, negatives, first_pair, errors);
}

}  // namespace lexigrow::simd
#endif
