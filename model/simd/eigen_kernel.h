#pragma once

#include <cstddef>
#include <span>

#include "model/matrix.h"

/// The inner loops of factoring dense symmetric matrices. A vector here is aligned, and padded with
/// zeros, as a row of a Matrix is.
namespace lexigrow::simd {

/// In one pass over the lower triangle A of the first `size` rows: A -= v w' + w v', and then
/// product += A next.
void update_and_multiply(Matrix& lower, std::size_t size, const float* v, const float* w,
                         const float* next, float* product);

/// Multiplies the first `v.size()` rows by I - v v'.
void reflect(Matrix& rows, std::span<const float> v);

/// The largest eigenvalues, falling, of a tridiagonal matrix whose eigenvalues lie within `bound`
/// of 0, by bisection on Sturm's counts. `squares` are those of the entries beside the diagonal,
/// after one that is not used, and none is 0.
void bisect(std::span<const double> diagonal, std::span<const double> squares, double bound,
            std::span<double> values);

/// Cholesky's elimination in `size` columns of `height` values each. Their top square's lower
/// triangle becomes its factor L, and what is below it is multiplied by the inverse of L'.
void eliminate(float* columns, std::size_t size, std::size_t height);
void eliminate(double* columns, std::size_t size, std::size_t height);

}  // namespace lexigrow::simd
