#include "model/cosines.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace lexigrow {
namespace {

constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

}  // namespace

Cosines::Cosines(const Matrix& vectors, std::span<const Row> rows)
    : dimensions_(vectors.columns()),
      has_vector_(rows.size()),
      packed_(padded_size() * dimensions_, kNaN) {
  using simd::kStrip;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const auto vector = vectors.row(rows[place]);
    const double square = std::transform_reduce(vector.begin(), vector.end(), 0.0, std::plus(),
                                                [](double value) { return value * value; });
    has_vector_[place] = square > 0;
    if (square == 0) continue;
    const double scale = 1 / std::sqrt(square);
    float* const out = &packed_[(place - place % kStrip) * dimensions_ + place % kStrip];
    for (std::size_t k = 0; k < dimensions_; ++k) {
      out[k * kStrip] = static_cast<float>(vector[k] * scale);
    }
  }
}

Cosines::Cosines(const Matrix& vectors) : Cosines(vectors, all_rows(vectors.rows())) {}

void Cosines::compute(std::size_t first_row, std::size_t first_column, simd::Tile& tile) const {
  simd::multiply_blocks(&packed_[first_row * dimensions_], &packed_[first_column * dimensions_],
                        dimensions_, tile);
  if (first_row != first_column) return;
  for (std::size_t i = 0; i < kTile; ++i) tile.values[i * kTile + i] = kNaN;
}

std::vector<Row> all_rows(std::size_t rows) {
  std::vector<Row> result(rows);
  std::iota(result.begin(), result.end(), 0);
  return result;
}

}  // namespace lexigrow
