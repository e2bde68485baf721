#include "model/simd/skipgram_kernel.h"

#include <algorithm>
#include <utility>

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
  for (Vector& sum : sums) sum = hn::Zero(d);
#pragma GCC unroll 13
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

/// A step's targets, padded with its context to whole groups.
struct Targets {
  Row ids[kMostNegatives + 1];
  float* rows[kMostNegatives + 1];
};

/// Chooses the targets of one step, one at a time.
struct Chooser {
  Negatives negatives;
  float* contexts;
  std::size_t stride;
  std::uint64_t pair;
  Row context;
  Targets* targets;

  HWY_INLINE void choose(std::size_t i) const {
    const Row id = i - 1 < negatives.count ? negatives.draw(pair, i - 1) : context;
    targets->ids[i] = id;
    targets->rows[i] = contexts + id * stride;
  }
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
/// Stores bound this loop, so it has room to choose the next step's targets and fetch their rows.
template <std::size_t kWidth>
HWY_INLINE void update_columns(float* word, float* const* rows, const float* gains,
                               std::size_t width, std::size_t at, bool is_first,
                               const Chooser& next) {
  constexpr std::size_t kCacheLine = 16;
  const Tag d;
  Vector before[kWidth];
  Vector after[kWidth];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kWidth; ++i)
    after[i] = before[i] = hn::Load(d, word + at + i * kLanes);
  for (std::size_t target = 0; target < width; ++target) {
    if (is_first) next.choose(target);
    const float* const ahead = next.targets->rows[target] + at;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWidth * kLanes; i += kCacheLine) hwy::Prefetch(ahead + i);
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
                       std::size_t at, std::size_t length, const Chooser& next) {
  for (; at + kWidth * kLanes <= length; at += kWidth * kLanes) {
    update_columns<kWidth>(word, rows, gains, width, at, at == 0, next);
  }
  if constexpr (kWidth > 1) update<kWidth - 1>(word, rows, gains, width, at, length, next);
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
  Targets both[2];
  Chooser next{negatives, contexts.data(), stride, first_pair, steps[0].context, &both[0]};
  for (std::size_t i = 0; i < width; ++i) next.choose(i);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step step = steps[i];
    const Step following = steps[std::min(i + 1, steps.size() - 1)];
    const Targets& targets = *std::exchange(next.targets, &both[(i + 1) % 2]);
    next.context = following.context;
    ++next.pair;
    float* const word = word_rows + step.word * stride;
#pragma GCC unroll 2
    for (std::size_t first = 0; first < width; first += kGroup)
      dot_group(word, targets.rows + first, length, gains + first);
#pragma GCC unroll 2
    for (std::size_t first = 0; first < width; first += kGroup)
      dots_to_gains(targets.ids + first, step, first == 0, gains + first);
    for (std::size_t at = 0; at < length; at += 16)
      hwy::Prefetch(word_rows + following.word * stride + at);
    errors[i] = gains[0] / step.rate;
    update(word, targets.rows, gains, width, 0, length, next);
  }
}

void train_steps_for_target(Matrix& words, Matrix& contexts, std::span<const Step> steps,
                            const Negatives& negatives, std::uint64_t first_pair, float* errors) {
  if (steps.empty()) return;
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
