#include "sim/export/frame.h"

#include <algorithm>
#include <cmath>

namespace lexigrow {
namespace {

void add_norms(Node& node, const std::vector<ScoredWord>& scored) {
  double total = 0;
  double ages = 0;
  auto entry = std::partition_point(scored.begin(), scored.end(), [&](const ScoredWord& other) {
    return other.word < node.word;
  });
  for (; entry != scored.end() && entry->word == node.word; ++entry) {
    node.lexical_class += (node.lexical_class.empty() ? "" : "/") + entry->lexical_class;
    if (std::isnan(entry->aoa)) continue;
    total += entry->aoa;
    ++ages;
  }
  if (ages > 0) node.aoa = total / ages;
}

/// The stored ones if they are what is asked for.
std::vector<std::int32_t> densities(const Snapshot& snapshot, const Settings& settings,
                                    const Matrix& vectors, const std::vector<Row>& rows,
                                    const FrameRequest& request) {
  const bool current = snapshot.measurement.key == settings.key(kMeasuring);
  for (const auto& [model, words] : snapshot.measurement.networks) {
    for (const Level& level : words.levels) {
      if (current && model == request.model && level.threshold == request.threshold)
        return level.density;
    }
  }
  return measure_neighbourhoods(vectors, {{request.threshold}, 0, 0, false}, rows)
      .levels.front()
      .density;
}

}  // namespace

Frame load_frame(const StoredRun& run, int month, const FrameRequest& request) {
  Snapshot snapshot = request.model == kCounts ? run.snapshot(month)
                                               : run.snapshot_for_vectors(month, request.model);
  const WordTallies& tallies = snapshot.learner.vocabulary;
  Frame frame{month, snapshot.synthetic, request.threshold};
  std::vector<Row> rows;
  std::vector<WordId> ids;
  for (Row row = 0; row < tallies.admitted.size(); ++row) {
    const WordId id = tallies.admitted[row];
    if (request.words && !request.words->contains(tallies.words[id])) continue;
    rows.push_back(row);
    ids.push_back(id);
    add_norms(frame.nodes.emplace_back(Node{tallies.words[id], tallies.frequency[id]}),
              request.scored);
  }
  if (request.model == kCounts) {
    frame.counts = restrict_counts(*snapshot.learner.counts, ids);
    return frame;
  }
  const Settings& settings = run.variant().settings;
  const Vectors found = run.require_vectors(request.model, snapshot);
  const Matrix& vectors = *found;
  frame.vectors = vectors.select(rows);
  if (!request.needs_density) return frame;
  const std::vector<std::int32_t> density = densities(snapshot, settings, vectors, rows, request);
  for (std::size_t i = 0; i < rows.size(); ++i) frame.nodes[i].density = density[rows[i]];
  return frame;
}

}  // namespace lexigrow
