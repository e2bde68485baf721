#include "model/cosines.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace lexigrow {
namespace {

constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
/// Of each vector of integers. Its entries then fit in 16 bits, and any sum of products in 32.
constexpr float kLength = 32000;

auto view(std::span<const float> values) {
  return Eigen::VectorXf::Map(values.data(), std::ssize(values));
}

}  // namespace

Cosines::Cosines(const Matrix& vectors, std::span<const Row> rows)
    : pairs_((vectors.columns() + 1) / 2),
      has_vector_(rows.size()),
      units_(padded_size(), vectors.columns()),
      integers_(padded_size() * 2 * pairs_),
      scales_(padded_size(), kNaN),
      shifts_(padded_size()),
      radii_(padded_size() / kTile) {
  // The vectors of a learner that has heard little lie close together, and differ only in digits
  // that 16 bits would lose. So it is their differences from their mean that are rounded.
  Eigen::VectorXf centre = Eigen::VectorXf::Zero(static_cast<Eigen::Index>(vectors.columns()));
  Eigen::VectorXd vector(centre.size());
  float count = 0;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    vector = view(vectors.row(rows[place])).cast<double>();
    const double length = vector.norm();
    has_vector_[place] = length > 0;
    if (length == 0) continue;
    Eigen::VectorXf::Map(units_.row(place).data(), centre.size()) =
        (vector * (1 / length)).cast<float>();
    centre += view(units_.row(place));
    ++count;
  }
  centre /= std::max(count, 1.0F);
  const float half_square = centre.squaredNorm() / 2;
  Eigen::VectorXf rest(centre.size());
  Eigen::VectorXi whole = Eigen::VectorXi::Zero(static_cast<Eigen::Index>(2 * pairs_));
  for (std::size_t place = 0; place < rows.size(); ++place) {
    if (!has_vector_[place]) continue;
    rest = view(units_.row(place)) - centre;
    const float radius = std::max(rest.norm(), 1e-10F);
    radii_[place / kTile] = std::max(radii_[place / kTile], radius);
    scales_[place] = radius / kLength;
    shifts_[place] = rest.dot(centre) + half_square;
    // Raised above 0 for the cast to round them.
    whole.head(rest.size()) = (rest.array() * (kLength / radius) + 32768.5F).cast<int>() - 32768;
    std::int16_t* const out = &integers_[2 * ((place - place % kTile) * pairs_ + place % kTile)];
    for (Eigen::Index k = 0; k < whole.size(); k += 2) {
      out[k * kTile] = static_cast<std::int16_t>(whole[k]);
      out[k * kTile + 1] = static_cast<std::int16_t>(whole[k + 1]);
    }
  }
}

Cosines::Cosines(const Matrix& vectors) : Cosines(vectors, all_rows(vectors.rows())) {}

simd::CosineBlock Cosines::block(std::size_t first) const {
  return {units_.row(first).data(), integers_.data() + first * 2 * pairs_, &scales_[first],
          &shifts_[first]};
}

void Cosines::compute(std::size_t first_row, std::size_t first_column,
                      simd::ScreenedTile& tile) const {
  // Rounding moves each of D entries by under 0.52, and so a vector by a share q of its length. By
  // Cauchy and Schwarz a product then moves by at most (2q + q²) times the two lengths. Each of the
  // four sums in floats (the cosine, the centre's square and two shifts) errs by under (D + 8) 2⁻²⁴
  // times the lengths of its vectors.
  const auto dimensions = static_cast<float>(2 * pairs_);
  const float share = 0.52F * std::sqrt(dimensions) / kLength;
  const float a = radii_[first_row / kTile];
  const float b = radii_[first_column / kTile];
  tile.error = share * (2 + share) * a * b + (dimensions + 8) * 0x1p-24F * (2 + a + b);
  tile.rows = block(first_row);
  tile.columns = block(first_column);
  tile.stride = units_.stride();
  simd::screen(tile, pairs_);
  if (first_row != first_column) return;
  for (std::size_t i = 0; i < kTile; ++i) tile.values[i * kTile + i] = kNaN;
}

std::vector<Row> all_rows(std::size_t rows) {
  std::vector<Row> result(rows);
  std::iota(result.begin(), result.end(), 0);
  return result;
}

}  // namespace lexigrow
