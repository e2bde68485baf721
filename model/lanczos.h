#pragma once

#include <cstddef>
#include <vector>

#include "model/matrix.h"
#include "model/sparse.h"

namespace lexigrow {

struct Eigenpairs {
  std::vector<double> values;  ///< falling
  Matrix vectors;              ///< one per column
};

/// The `wanted` largest eigenpairs of A A', or all if A has fewer rows. `transposed` is A'.
///
/// Block Lanczos with full reorthogonalisation, from a fixed start: the result depends on the
/// matrix alone, so checkpoints can be analysed in any order. Small matrices are solved densely.
Eigenpairs largest_eigenpairs(const Sparse<float>& matrix, const Sparse<float>& transposed,
                              std::size_t wanted);

}  // namespace lexigrow
