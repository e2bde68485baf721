#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "model/bit_set.h"

namespace lexigrow {

/// Who is linked to whom, at one bit per pair.
struct Links {
  std::uint64_t nodes = 0;
  std::vector<std::uint64_t> bits;

  Links() = default;
  explicit Links(std::size_t size) : nodes(size), bits(width() * width() * 64) {}

  /// 64-bit blocks per row.
  [[nodiscard]] std::size_t width() const { return BitView::blocks_for(nodes); }
  [[nodiscard]] BitView row(std::size_t node) const {
    return {{bits.data() + node * width(), width()}};
  }
  void link(std::size_t a, std::size_t b) {
    const BitSpan<std::uint64_t> all{bits};
    all.add(a * width() * 64 + b);
    all.add(b * width() * 64 + a);
  }
};

/// NaN where undefined or not computed.
struct GraphShape {
  static constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

  double components = kUnknown;  ///< a word with no neighbour is one
  double largest_component = kUnknown;
  double clustering = kUnknown;   ///< mean local coefficient of words with two neighbours or more
  double path_length = kUnknown;  ///< mean shortest path within the largest component
  bool sampled = false;           ///< whether the last two are estimates

  /// "exact", "sampled", or empty if the shape was not measured.
  [[nodiscard]] const char* estimate() const {
    return components >= 0 ? (sampled ? "sampled" : "exact") : "";
  }
};

/// Graphs up to this size get exact clustering and path length.
inline constexpr std::size_t kExactShapeNodes = 500;

/// `degrees` has one entry per node; a negative one marks a node that is not part of the graph.
GraphShape measure_shape(const Links& links, std::span<const std::int32_t> degrees);

}  // namespace lexigrow
