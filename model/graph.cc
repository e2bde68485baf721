#include "model/graph.h"

#include <algorithm>
#include <bit>

#include "model/random.h"
#include "model/simd/tile_kernel.h"

namespace lexigrow {
namespace {

using Bits = std::vector<std::uint64_t>;
using Nodes = std::vector<std::uint32_t>;

/// Sampled path lengths start from this many words: one per bit of a machine word.
constexpr std::size_t kSources = 64;
/// Sampled clustering follows this many links, spread evenly over the words.
constexpr std::size_t kSampledLinks = 4096;

template <class Visit>
void for_each_bit(std::span<const std::uint64_t> bits, Visit&& visit) {
  for (std::size_t word = 0; word < bits.size(); ++word) {
    for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
      visit(static_cast<std::uint32_t>(word * 64 + std::countr_zero(rest)));
    }
  }
}

/// The nodes that can be reached from `start`, which are added to `seen`.
Nodes component_of(const Links& links, std::uint32_t start, Bits& seen) {
  Nodes members = {start};
  seen[start / 64] |= std::uint64_t{1} << start % 64;
  for (std::size_t next = 0; next < members.size(); ++next) {
    const auto row = links.row(members[next]);
    for (std::size_t word = 0; word < row.size(); ++word) {
      const std::uint64_t fresh = row[word] & ~seen[word];
      if (fresh == 0) continue;
      seen[word] |= fresh;
      for_each_bit({&fresh, 1}, [&](std::uint32_t bit) { members.push_back(word * 64 + bit); });
    }
  }
  return members;
}

/// The summed distances from up to 64 sources to all of their component, by one breadth-first
/// search in which each node carries a bit per source.
double summed_distances(const Links& links, const Nodes& component, const Nodes& sources) {
  const std::uint64_t everyone = ~std::uint64_t{0} >> (64 - sources.size());
  Bits reached(links.nodes);
  Bits frontier(links.width());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    reached[sources[i]] = std::uint64_t{1} << i;
    frontier[sources[i] / 64] |= std::uint64_t{1} << sources[i] % 64;
  }
  double total = 0;
  Nodes open = component;
  for (std::uint64_t moving = everyone, distance = 1; !open.empty(); ++distance) {
    Bits next = reached;
    Bits next_frontier(links.width());
    std::uint64_t moved = 0;
    for (const std::uint32_t node : open) {
      const auto row = links.row(node);
      std::uint64_t found = reached[node];
      for (std::size_t word = 0; word < row.size() && (moving & ~found) != 0; ++word) {
        for (std::uint64_t rest = row[word] & frontier[word]; rest != 0; rest &= rest - 1) {
          found |= reached[word * 64 + std::countr_zero(rest)];
        }
      }
      const std::uint64_t fresh = found & ~reached[node];
      if (fresh == 0) continue;
      next[node] = found;
      next_frontier[node / 64] |= std::uint64_t{1} << node % 64;
      moved |= fresh;
      total += static_cast<double>(distance * std::popcount(fresh));
    }
    reached.swap(next);
    frontier.swap(next_frontier);
    moving = moved;
    std::erase_if(open, [&](std::uint32_t node) { return reached[node] == everyone; });
  }
  return total;
}

double mean_path_length(const Links& links, Nodes component, bool sampled) {
  if (component.size() < 2) return GraphShape::kUnknown;
  std::sort(component.begin(), component.end());
  const std::size_t sources = sampled ? std::min(kSources, component.size()) : component.size();
  double total = 0;
  for (std::size_t first = 0; first < sources; first += kSources) {
    Nodes batch;
    for (std::size_t i = first; i < std::min(sources, first + kSources); ++i) {
      batch.push_back(component[(2 * i + 1) * component.size() / (2 * sources)]);
    }
    total += summed_distances(links, component, batch);
  }
  return total / static_cast<double>(sources * (component.size() - 1));
}

/// The `n`th set bit of a row, from 0.
std::uint32_t nth_neighbour(std::span<const std::uint64_t> row, std::size_t n) {
  std::size_t word = 0;
  for (std::size_t stride : {16, 1}) {
    for (; word + stride < row.size(); word += stride) {
      const std::size_t within = simd::count_common(&row[word], &row[word], stride);
      if (within > n) break;
      n -= within;
    }
  }
  std::uint64_t rest = row[word];
  for (; n > 0; --n) rest &= rest - 1;
  return word * 64 + std::countr_zero(rest);
}

/// A word's coefficient is the mean, over its neighbours, of the share of its other neighbours that
/// they are linked to. So links drawn at random estimate it without bias.
double mean_clustering(const Links& links, std::span<const std::int32_t> degrees, bool sampled) {
  Nodes eligible;
  for (std::uint32_t node = 0; node < links.nodes; ++node) {
    if (degrees[node] >= 2) eligible.push_back(node);
  }
  if (eligible.empty()) return GraphShape::kUnknown;
  const auto shared = [&](std::uint32_t node, std::uint32_t neighbour) {
    return static_cast<double>(simd::count_common(links.row(node).data(),
                                                  links.row(neighbour).data(), links.width())) /
           (degrees[node] - 1);
  };
  double total = 0;
  if (sampled) {
    Random random(0, "clustering");
    for (std::size_t i = 0; i < kSampledLinks; ++i) {
      const std::uint32_t node = eligible[i * eligible.size() / kSampledLinks];
      total += shared(node, nth_neighbour(links.row(node), random.below(degrees[node])));
    }
    return total / kSampledLinks;
  }
  for (const std::uint32_t node : eligible) {
    for_each_bit(links.row(node), [&](std::uint32_t neighbour) {
      total += shared(node, neighbour) / degrees[node];
    });
  }
  return total / static_cast<double>(eligible.size());
}

}  // namespace

GraphShape measure_shape(const Links& links, std::span<const std::int32_t> degrees) {
  GraphShape shape;
  shape.components = 0;
  Bits seen(links.width());
  Nodes largest;
  for (std::uint32_t node = 0; node < links.nodes; ++node) {
    if (degrees[node] < 0 || (seen[node / 64] >> node % 64 & 1) != 0) continue;
    ++shape.components;
    Nodes members = degrees[node] == 0 ? Nodes{node} : component_of(links, node, seen);
    if (members.size() > largest.size()) largest.swap(members);
  }
  shape.largest_component = static_cast<double>(largest.size());
  shape.sampled = links.nodes > kExactShapeNodes;
  shape.clustering = mean_clustering(links, degrees, shape.sampled);
  shape.path_length = mean_path_length(links, std::move(largest), shape.sampled);
  return shape;
}

}  // namespace lexigrow
