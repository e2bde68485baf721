#pragma once

#include <cstddef>

#include "model/sparse.h"

/// A panel is a tall matrix of kPanel columns, stored by rows and aligned: a sparse product then
/// reads one SIMD vector per entry, and a whole panel stays in cache. A square is kPanel x kPanel,
/// also by rows.
namespace lexigrow::simd {

inline constexpr std::size_t kPanel = 8;

/// out = matrix * panel
void multiply_sparse(const Sparse<float>& matrix, const float* panel, float* out);

/// square = left' * right
void inner_product(const float* left, const float* right, std::size_t rows, float* square);

/// out += panel * square, where `out` is not `panel`
void add_product(const float* panel, const float* square, std::size_t rows, float* out);

}  // namespace lexigrow::simd
