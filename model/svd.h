#pragma once

#include <cstddef>
#include <vector>

#include "model/matrix.h"
#include "model/sparse.h"

namespace lexigrow {

/// The fields are the `svd.*` settings of the same names.
struct SvdConfig {
  double singular_weight = 1;
  double context_smoothing = 1;
  double shift = 1;
  bool add_contexts = false;

  bool operator==(const SvdConfig&) const = default;
};

struct SvdVectors {
  /// Falling, one per dimension; 0 beyond the matrix's rank.
  std::vector<double> singular_values;
  /// U S^weight, or (U + V) S^weight. Exactly 0 for a row that no kept dimension reaches.
  Matrix vectors;
};

/// Word vectors from the top singular triplets of a matrix. `symmetric` saves transposing it.
SvdVectors truncated_svd(const Sparse<float>& matrix, bool symmetric, std::size_t dimensions,
                         const SvdConfig& config);

}  // namespace lexigrow
