#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace lexigrow {

/// Who is linked to whom, at one bit per pair.
struct Links {
  std::uint64_t nodes = 0;
  std::vector<std::uint64_t> bits;

  Links() = default;
  explicit Links(std::size_t size) : nodes(size), bits(width() * width() * 64) {}

  /// 64-bit words per row.
  [[nodiscard]] std::size_t width() const { return (nodes + 63) / 64; }
  [[nodiscard]] std::span<const std::uint64_t> row(std::size_t node) const {
    return {bits.data() + node * width(), width()};
  }
  [[nodiscard]] bool has(std::size_t a, std::size_t b) const {
    return (row(a)[b / 64] >> b % 64 & 1) != 0;
  }
  void link(std::size_t a, std::size_t b) {
    bits[a * width() + b / 64] |= std::uint64_t{1} << b % 64;
    bits[b * width() + a / 64] |= std::uint64_t{1} << a % 64;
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
