#include "model/svd.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/lanczos.h"

namespace lexigrow {
namespace {

/// Singular values below this share of the largest are rounding error.
constexpr double kRankCutoff = 2e-3;

Sparse<float> transpose(const Sparse<float>& matrix) {
  Sparse<float> result = matrix;
  std::fill(result.starts.begin(), result.starts.end(), 0);
  for (const std::uint32_t column : matrix.columns) ++result.starts[column + 1];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  std::vector<std::uint64_t> next = result.starts;
  for (std::uint32_t row = 0; row < matrix.rows(); ++row) {
    matrix.for_each(row, [&](std::uint32_t column, float value) {
      result.columns[next[column]] = row;
      result.values[next[column]++] = value;
    });
  }
  return result;
}

/// Rows that share no context with the rest form blocks of their own. A block that holds none of
/// the kept singular vectors is 0 in theory but noise in practice, and noise has a direction.
void clear_unreached_rows(const Sparse<float>& transposed, Matrix& left) {
  std::vector<std::uint32_t> parent(left.rows());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::uint32_t row) {
    while (parent[row] != row) row = parent[row] = parent[parent[row]];
    return row;
  };
  for (std::size_t context = 0; context < transposed.rows(); ++context) {
    if (transposed.starts[context] == transposed.starts[context + 1]) continue;
    std::uint32_t first = root(transposed.columns[transposed.starts[context]]);
    transposed.for_each(context, [&](std::uint32_t row, float) {
      if (parent[row] == first) return;
      const std::uint32_t other = root(row);
      parent[std::max(first, other)] = std::min(first, other);
      first = std::min(first, other);
    });
  }
  std::vector<double> mass(left.rows());
  for (std::uint32_t row = 0; row < left.rows(); ++row) {
    const auto values = left.row(row);
    mass[root(row)] += std::inner_product(values.begin(), values.end(), values.begin(), 0.0F);
  }
  for (std::uint32_t row = 0; row < left.rows(); ++row) {
    if (mass[root(row)] < 1e-3) std::fill(left.row(row).begin(), left.row(row).end(), 0.0F);
  }
}

/// V = A' U / S
Matrix right_vectors(const Sparse<float>& transposed, const Matrix& left,
                     const std::vector<double>& singular_values) {
  Matrix right(left.rows(), left.columns());
  for (std::size_t row = 0; row < right.rows(); ++row) {
    const auto out = right.row(row);
    transposed.for_each(row, [&](std::uint32_t column, float value) {
      const auto in = left.row(column);
      for (std::size_t k = 0; k < out.size(); ++k) out[k] += value * in[k];
    });
    for (std::size_t k = 0; k < out.size(); ++k) {
      if (singular_values[k] > 0) out[k] /= static_cast<float>(singular_values[k]);
    }
  }
  return right;
}

void scale_columns(Matrix& matrix, const std::vector<float>& factors) {
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    const auto values = matrix.row(row);
    for (std::size_t k = 0; k < values.size(); ++k) values[k] *= factors[k];
  }
}

}  // namespace

SvdVectors truncated_svd(const Sparse<float>& matrix, bool symmetric, std::size_t dimensions,
                         const SvdConfig& config) {
  const Sparse<float> copy = symmetric ? Sparse<float>() : transpose(matrix);
  const Sparse<float>& transposed = symmetric ? matrix : copy;
  const Eigenpairs pairs = largest_eigenpairs(matrix, transposed, dimensions);

  SvdVectors result{std::vector<double>(dimensions), Matrix(matrix.rows(), dimensions)};
  std::size_t rank = 0;
  for (const double value : pairs.values) {
    if (value > kRankCutoff * kRankCutoff * pairs.values.front() && value > 0) {
      result.singular_values[rank++] = std::sqrt(value);
    }
  }
  // A singular vector's sign is arbitrary; make each sum to a positive number.
  std::vector<float> factors(dimensions);
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    const auto found = pairs.vectors.row(row);
    std::copy_n(found.begin(), rank, result.vectors.row(row).begin());
    for (std::size_t k = 0; k < rank; ++k) factors[k] += found[k];
  }
  for (std::size_t k = 0; k < rank; ++k) {
    factors[k] = std::copysign(
        static_cast<float>(std::pow(result.singular_values[k], config.singular_weight)),
        factors[k]);
  }
  clear_unreached_rows(transposed, result.vectors);
  if (config.add_contexts) {
    result.vectors += right_vectors(transposed, result.vectors, result.singular_values);
  }
  scale_columns(result.vectors, factors);
  return result;
}

}  // namespace lexigrow
