#include "model/graph.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "model/random.h"
#include "model/simd/tile_kernel.h"

namespace lexigrow {
namespace {

using Nodes = std::vector<std::uint32_t>;

/// Sampled path lengths start from this many words: one per bit of a machine word.
constexpr std::size_t kSources = 64;
/// Sampled clustering follows this many links, spread evenly over the words.
constexpr std::size_t kSampledLinks = 4096;

/// The neighbours of each node that has few, since its row of bits is slow to search. The other
/// nodes' lists are empty.
std::vector<Nodes> short_lists(const Links& links, std::span<const std::int32_t> degrees) {
  std::vector<Nodes> lists(links.nodes);
  for (std::size_t node = 0; node < links.nodes; ++node) {
    if (degrees[node] <= 0 || std::cmp_greater(degrees[node], 2 * links.width())) continue;
    lists[node].reserve(degrees[node]);
    links.row(node).for_each([&](std::uint32_t other) { lists[node].push_back(other); });
  }
  return lists;
}

/// The nodes that can be reached from `start`, which are added to `seen`. `unseen` counts the
/// nodes with links that are not in it; with none left, a dense graph's other rows need not be
/// read.
Nodes component_of(const Links& links, const std::vector<Nodes>& lists, std::uint32_t start,
                   BitSet& seen, std::ptrdiff_t& unseen) {
  Nodes members;
  const auto meet = [&](std::uint32_t node) {
    if (seen.has(node)) return;
    seen.add(node);
    members.push_back(node);
    --unseen;
  };
  meet(start);
  for (std::size_t next = 0; next < members.size() && unseen > 0; ++next) {
    const std::uint32_t node = members[next];
    for (const std::uint32_t other : lists[node]) meet(other);
    if (!lists[node].empty()) continue;
    const auto row = links.row(node).blocks;
    for (std::size_t word = 0; word < row.size(); ++word) {
      const std::uint64_t fresh = row[word] & ~seen.blocks[word];
      bits_of(fresh).for_each([&](std::uint32_t bit) { meet(word * 64 + bit); });
    }
  }
  return members;
}

/// A breadth-first search from up to 64 sources at once, in which each node carries a bit per
/// source.
class Search {
 public:
  Search(const Links& links, const std::vector<Nodes>& lists, const Nodes& component)
      : links_(links),
        lists_(lists),
        component_(component),
        frontiers_((kSources + 1) * links.width()) {}

  /// From each source to each node of the component.
  double summed_distances(const Nodes& sources) {
    const std::uint64_t everyone = ~std::uint64_t{0} >> (64 - sources.size());
    reached_.assign(links_.width() * 64, 0);
    Arrivals arrivals(links_.width());
    for (std::size_t i = 0; i < sources.size(); ++i) {
      reached_[sources[i]] = std::uint64_t{1} << i;
      const auto row = links_.row(sources[i]).blocks;
      for (std::size_t block = 0; block < row.size(); ++block) arrivals[block][i] = row[block];
    }
    for (simd::TileBits& block : arrivals) simd::transpose(block);
    double total = 0;
    Nodes open = component_;
    for (std::uint64_t distance = 1;; ++distance) {
      const std::uint64_t count = advance(arrivals);
      if (count == 0) return total;
      total += static_cast<double>(distance * count);
      std::erase_if(open, [&](std::uint32_t node) { return reached_[node] == everyone; });
      for (const std::uint32_t node : open)
        arrivals[node / 64][node % 64] = arriving(node, everyone & ~reached_[node]);
    }
  }

 private:
  /// For each node, in blocks of 64, the sources that have just reached it.
  using Arrivals = std::vector<simd::TileBits>;

  /// Makes the arrivals the frontiers, clears them, and returns how many there were.
  std::uint64_t advance(Arrivals& arrivals) {
    const std::size_t width = links_.width();
    std::uint64_t count = 0;
    for (std::size_t block = 0; block < width; ++block) {
      simd::TileBits bits = std::exchange(arrivals[block], {});
      for (std::size_t i = 0; i < bits.size(); ++i) reached_[block * 64 + i] |= bits[i];
      simd::transpose(bits);
      std::uint64_t any = 0;
      for (std::size_t source = 0; source < kSources; ++source) {
        any |= frontiers_[source * width + block] = bits[source];
        count += std::popcount(bits[source]);
      }
      frontiers_[kSources * width + block] = any;
    }
    return count;
  }

  /// Which of the `awaited` sources have reached a neighbour.
  [[nodiscard]] std::uint64_t arriving(std::uint32_t node, std::uint64_t awaited) const {
    std::uint64_t found = 0;
    for (const std::uint32_t other : lists_[node]) found |= reached_[other];
    if (!lists_[node].empty()) return found & awaited;

    // A few neighbours of a well-linked word settle most sources; the rest are looked up in turn.
    const auto row = links_.row(node).blocks;
    const std::uint64_t* const frontier = &frontiers_[kSources * row.size()];
    std::size_t word = 0;
    for (std::size_t visits = 0;
         word < row.size() && visits < 2 * kSources && (awaited & ~found) != 0; ++word) {
      const std::uint64_t arrived = row[word] & frontier[word];
      bits_of(arrived).for_each([&](std::uint32_t bit) { found |= reached_[word * 64 + bit]; });
      visits += std::popcount(arrived);
    }
    const std::uint64_t unsettled = word < row.size() ? awaited & ~found : 0;
    bits_of(unsettled).for_each([&](std::uint32_t source) {
      if (simd::count_common(&row[word], &frontiers_[source * row.size() + word],
                             row.size() - word) > 0) {
        found |= std::uint64_t{1} << source;
      }
    });
    return found & awaited;
  }

  const Links& links_;
  const std::vector<Nodes>& lists_;
  const Nodes& component_;
  std::vector<std::uint64_t> reached_;  // by node, a bit for each source
  std::vector<std::uint64_t>
      frontiers_;  // a row of bits for each source, and a last one for all together
};

double mean_path_length(const Links& links, const std::vector<Nodes>& lists, Nodes component,
                        bool sampled) {
  if (component.size() < 2) return GraphShape::kUnknown;
  std::sort(component.begin(), component.end());
  const std::size_t sources = sampled ? std::min(kSources, component.size()) : component.size();
  Search search(links, lists, component);
  double total = 0;
  for (std::size_t first = 0; first < sources; first += kSources) {
    Nodes batch;
    for (std::size_t i = first; i < std::min(sources, first + kSources); ++i) {
      batch.push_back(component[(2 * i + 1) * component.size() / (2 * sources)]);
    }
    total += search.summed_distances(batch);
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
    return static_cast<double>(count_common(links.row(node), links.row(neighbour))) /
           (degrees[node] - 1);
  };
  double total = 0;
  if (sampled) {
    Random random(0, "clustering");
    for (std::size_t i = 0; i < kSampledLinks; ++i) {
      const std::uint32_t node = eligible[i * eligible.size() / kSampledLinks];
      total += shared(node, nth_neighbour(links.row(node).blocks, random.below(degrees[node])));
    }
    return total / kSampledLinks;
  }
  for (const std::uint32_t node : eligible) {
    links.row(node).for_each(
        [&](std::uint32_t neighbour) { total += shared(node, neighbour) / degrees[node]; });
  }
  return total / static_cast<double>(eligible.size());
}

}  // namespace

std::size_t count_common(BitView a, BitView b) {
  return simd::count_common(a.blocks.data(), b.blocks.data(), a.blocks.size());
}

GraphShape measure_shape(const Links& links, std::span<const std::int32_t> degrees) {
  GraphShape shape;
  shape.components = 0;
  const std::vector<Nodes> lists = short_lists(links, degrees);
  BitSet seen(links.nodes);
  Nodes largest;
  auto unseen =
      std::count_if(degrees.begin(), degrees.end(), [](auto degree) { return degree > 0; });
  for (std::uint32_t node = 0; node < links.nodes; ++node) {
    if (degrees[node] < 0 || seen.has(node)) continue;
    ++shape.components;
    Nodes members =
        degrees[node] == 0 ? Nodes{node} : component_of(links, lists, node, seen, unseen);
    if (members.size() > largest.size()) largest.swap(members);
  }
  shape.largest_component = static_cast<double>(largest.size());
  shape.sampled = links.nodes > kExactShapeNodes;
  shape.clustering = mean_clustering(links, degrees, shape.sampled);
  shape.path_length = mean_path_length(links, lists, std::move(largest), shape.sampled);
  return shape;
}

}  // namespace lexigrow
