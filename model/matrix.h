#pragma once

#include <algorithm>
#include <boost/align/aligned_allocator_adaptor.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace lexigrow {

/// Values that start on a cache line. They do not come from posix_memalign, since glibc before 2.38
/// cannot reuse such a block for the next one of its size, and memory would grow at each
/// checkpoint.
template <class T>
using Aligned = std::vector<T, boost::alignment::aligned_allocator_adaptor<std::allocator<T>, 64>>;
using AlignedFloats = Aligned<float>;

/// One vector per row. Rows are padded with zeros to whole cache lines, so that SIMD code of any
/// width needs no remainder loop.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows),
        columns_(columns),
        stride_((columns + 15) / 16 * 16),
        values_(rows * stride_) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] float* data() { return values_.data(); }
  [[nodiscard]] std::span<float> row(std::size_t i) {
    return {values_.data() + i * stride_, columns_};
  }
  [[nodiscard]] std::span<const float> row(std::size_t i) const {
    return {values_.data() + i * stride_, columns_};
  }

  /// Appends a row of zeros.
  std::span<float> add_row() {
    values_.resize(values_.size() + stride_);
    return row(rows_++);
  }

  /// These rows, in this order. An index beyond the last gives zeros.
  [[nodiscard]] Matrix select(std::span<const std::uint32_t> indices) const {
    Matrix chosen(indices.size(), columns_);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (indices[i] < rows_) std::copy_n(row(indices[i]).begin(), columns_, chosen.row(i).begin());
    }
    return chosen;
  }

  /// `other` has the same shape.
  Matrix& operator+=(const Matrix& other) {
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i] += other.values_[i];
    return *this;
  }

  bool operator==(const Matrix&) const = default;

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t stride_ = 0;
  AlignedFloats values_;
};

}  // namespace lexigrow
