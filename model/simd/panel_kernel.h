#pragma once

#include <cstddef>

#include "model/sparse.h"

/// A panel is a tall matrix of kPanel columns, stored by rows and aligned: a sparse product then
/// reads one SIMD vector per entry, and a whole panel stays in cache. A square is kPanel x kPanel,
/// also by rows.
namespace lexigrow::simd {

inline constexpr std::size_t kPanel = 8;

/// A panel has an even number of rows; a last one that is not needed holds zeros.
constexpr std::size_t panel_size(std::size_t rows) { return (rows + 1) / 2 * 2 * kPanel; }

/// A sparse matrix laid out for products. Its rows are sorted by length and taken kSlice at a time,
/// with their entries in turn and padded with zeros, so that a product has no branch to mispredict.
struct SlicedMatrix {
  static constexpr std::size_t kSlice = 8;

  explicit SlicedMatrix(const Sparse<float>& matrix);

  std::vector<std::uint32_t> rows;     ///< the longest first
  std::vector<std::uint32_t> lengths;  ///< by slice
  std::vector<std::uint32_t> offsets;  ///< by entry: of its column's row in a panel
  std::vector<float> values;
};

/// out = matrix * panel
void multiply_sparse(const SlicedMatrix& matrix, const float* panel, float* out);

/// square = left' * right
void inner_product(const float* left, const float* right, std::size_t rows, float* square);

/// out += panel * square, where `out` is not `panel`
void add_product(const float* panel, const float* square, std::size_t rows, float* out);

}  // namespace lexigrow::simd
