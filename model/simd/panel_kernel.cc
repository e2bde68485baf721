#include "model/simd/panel_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/simd/panel_kernel.cc"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexigrow::simd {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kPanel>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

void multiply_sparse_for_target(const Sparse<float>& matrix, const float* panel, float* out) {
  const Tag d;
  const std::uint32_t* const columns = matrix.columns.data();
  const float* const values = matrix.values.data();
  const std::uint64_t* const starts = matrix.starts.data();
  for (std::size_t row = 0, rows = matrix.rows(); row < rows; ++row) {
    for (std::size_t lane = 0; lane < kPanel; lane += kLanes) {
      Vector sums[4] = {hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
      const std::size_t end = starts[row + 1];
      std::size_t at = starts[row];
      for (; at + 4 <= end; at += 4) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i) {
          sums[i] = hn::MulAdd(hn::Set(d, values[at + i]),
                               hn::Load(d, panel + columns[at + i] * kPanel + lane), sums[i]);
        }
      }
      for (; at < end; ++at) {
        sums[0] = hn::MulAdd(hn::Set(d, values[at]),
                             hn::Load(d, panel + columns[at] * kPanel + lane), sums[0]);
      }
      hn::Store(hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])), d,
                out + row * kPanel + lane);
    }
  }
}

void inner_product_for_target(const float* left, const float* right, std::size_t rows,
                              float* square) {
  const Tag d;
  for (std::size_t lane = 0; lane < kPanel; lane += kLanes) {
    Vector sums[kPanel];
    for (Vector& sum : sums) sum = hn::Zero(d);
    for (std::size_t at = 0; at < rows * kPanel; at += kPanel) {
      const Vector row = hn::Load(d, right + at + lane);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kPanel; ++i) {
        sums[i] = hn::MulAdd(hn::Set(d, left[at + i]), row, sums[i]);
      }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kPanel; ++i) hn::StoreU(sums[i], d, square + i * kPanel + lane);
  }
}

template <std::size_t kRows>
HWY_INLINE void add_rows(const float* panel, const Vector* factors, float* out) {
  const Tag d;
  Vector sums[kRows];
#pragma GCC unroll 4
  for (std::size_t row = 0; row < kRows; ++row) sums[row] = hn::Load(d, out + row * kPanel);
#pragma GCC unroll 32
  for (std::size_t i = 0; i < kPanel * kRows; ++i) {
    sums[i % kRows] = hn::MulAdd(hn::Set(d, panel[i % kRows * kPanel + i / kRows]),
                                 factors[i / kRows], sums[i % kRows]);
  }
#pragma GCC unroll 4
  for (std::size_t row = 0; row < kRows; ++row) hn::Store(sums[row], d, out + row * kPanel);
}

void add_product_for_target(const float* panel, const float* square, std::size_t rows, float* out) {
  const Tag d;
  for (std::size_t lane = 0; lane < kPanel; lane += kLanes) {
    Vector factors[kPanel];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kPanel; ++i) factors[i] = hn::LoadU(d, square + i * kPanel + lane);
    // Four rows side by side hide the latency of each one's sum.
    std::size_t at = 0;
    for (; at + 4 * kPanel <= rows * kPanel; at += 4 * kPanel)
      add_rows<4>(panel + at, factors, out + at + lane);
    for (; at < rows * kPanel; at += kPanel) add_rows<1>(panel + at, factors, out + at + lane);
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace lexigrow::simd
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexigrow::simd {

HWY_EXPORT(multiply_sparse_for_target);
HWY_EXPORT(inner_product_for_target);
HWY_EXPORT(add_product_for_target);

void multiply_sparse(const Sparse<float>& matrix, const float* panel, float* out) {
  HWY_DYNAMIC_DISPATCH(multiply_sparse_for_target)(matrix, panel, out);
}

void inner_product(const float* left, const float* right, std::size_t rows, float* square) {
  HWY_DYNAMIC_DISPATCH(inner_product_for_target)(left, right, rows, square);
}

void add_product(const float* panel, const float* square, std::size_t rows, float* out) {
  HWY_DYNAMIC_DISPATCH(add_product_for_target)(panel, square, rows, out);
}

}  // namespace lexigrow::simd
#endif
