#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lexigrow {

/// A matrix in compressed rows.
template <class Value>
struct Sparse {
  std::vector<std::uint64_t> starts = {0};  ///< row i is entries starts[i] to starts[i + 1]
  std::vector<std::uint32_t> columns;
  std::vector<Value> values;

  bool operator==(const Sparse&) const = default;
  [[nodiscard]] std::size_t rows() const { return starts.size() - 1; }

  void add(std::uint32_t column, Value value) {
    columns.push_back(column);
    values.push_back(value);
  }
  void end_row() { starts.push_back(columns.size()); }
  void reserve(std::size_t entries) {
    columns.reserve(entries);
    values.reserve(entries);
  }

  /// Calls `visit(column, value)` for each entry of a row.
  template <class Visit>
  void for_each(std::size_t row, Visit&& visit) const {
    for (std::uint64_t at = starts[row], end = starts[row + 1]; at < end; ++at) {
      visit(columns[at], values[at]);
    }
  }
};

/// counts(word, context). Doubles hold whole counts exactly, and decayed ones too.
using Counts = Sparse<double>;

}  // namespace lexigrow
