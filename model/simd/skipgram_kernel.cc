#include "model/simd/skipgram_kernel.h"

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

/// Turns a step's dot products into label - sigmoid, or 0 for skipped targets.
HWY_INLINE void dots_to_errors(const std::uint32_t* targets, std::size_t width, float* values) {
  const hn::CappedTag<float, kGroup> d;
  const hn::RebindToUnsigned<decltype(d)> ids;
  const auto one = hn::Set(d, 1);
  for (std::size_t at = 0; at < width; at += hn::Lanes(d)) {
    // Clamping keeps clear of subnormal numbers, which are slow; the sigmoid is flat by then.
    const auto dot = hn::Clamp(hn::Load(d, values + at), hn::Set(d, -30), hn::Set(d, 30));
    const auto sigmoid = hn::Div(one, hn::Add(one, hn::Exp(d, hn::Neg(dot))));
    const auto skipped = hn::RebindMask(d, hn::Eq(hn::LoadU(ids, targets + at),  //
                                                  hn::Set(ids, targets[0])));
    hn::Store(hn::IfThenElse(hn::FirstN(d, at == 0 ? 1 : 0), hn::Sub(one, sigmoid),
                             hn::IfThenZeroElse(skipped, hn::Neg(sigmoid))),
              d, values + at);
  }
}

/// Updates kWidth vectors' worth of columns, with the word and its gradient held in registers.
template <std::size_t kWidth>
HWY_INLINE void update_columns(float* word, float* const* rows, const float* gains,
                               std::size_t width, std::size_t at) {
  const Tag d;
  Vector before[kWidth];
  Vector after[kWidth];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kWidth; ++i)
    after[i] = before[i] = hn::Load(d, word + at + i * kLanes);
  for (std::size_t target = 0; target < width; ++target) {
    const Vector gain = hn::Set(d, gains[target]);
    float* const row = rows[target] + at;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWidth; ++i) {
      const Vector context = hn::Load(d, row + i * kLanes);
      after[i] = hn::MulAdd(gain, context, after[i]);
      hn::Store(hn::MulAdd(gain, before[i], context), d, row + i * kLanes);
    }
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kWidth; ++i) hn::Store(after[i], d, word + at + i * kLanes);
}

/// Seven vectors and their gradients are as many as sixteen registers hold.
template <std::size_t kWidth = 7>
HWY_INLINE void update(float* word, float* const* rows, const float* gains, std::size_t width,
                       std::size_t at, std::size_t length) {
  for (; at + kWidth * kLanes <= length; at += kWidth * kLanes) {
    update_columns<kWidth>(word, rows, gains, width, at);
  }
  if constexpr (kWidth > 1) update<kWidth - 1>(word, rows, gains, width, at, length);
}

void train_steps_for_target(Matrix& words, Matrix& contexts, std::span<const Step> steps,
                            const std::uint32_t* targets, std::size_t width, float* errors) {
  const std::size_t length = hwy::RoundUpTo(words.columns(), kLanes);
  const std::size_t stride = words.stride();
  float* const word_rows = words.data();
  float* const context_rows = contexts.data();
  HWY_ALIGN_MAX float gains[kMostNegatives + 1];
  float* rows[kMostNegatives + 1];
  for (std::size_t step = 0; step < steps.size(); ++step, targets += width) {
    float* const word = word_rows + steps[step].word * stride;
    for (std::size_t i = 0; i < width; ++i) rows[i] = context_rows + targets[i] * stride;
    for (std::size_t i = 0; i < width; i += kGroup) dot_group(word, rows + i, length, gains + i);
    dots_to_errors(targets, width, gains);
    errors[step] = gains[0];
    for (std::size_t i = 0; i < width; ++i) gains[i] *= steps[step].rate;
    update(word, rows, gains, width, 0, length);
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace lexigrow::simd
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexigrow::simd {

HWY_EXPORT(train_steps_for_target);

void train_steps(Matrix& words, Matrix& contexts, std::span<const Step> steps,
                 const std::uint32_t* targets, std::size_t width, float* errors) {
  HWY_DYNAMIC_DISPATCH(train_steps_for_target)(words, contexts, steps, targets, width, errors);
}

}  // namespace lexigrow::simd
#endif
