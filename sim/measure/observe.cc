#include "sim/measure/observe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <unordered_set>

#include "model/stopwatch.h"
#include "replay/error.h"
#include "sim/measure/measure.h"

namespace lexigrow {
namespace {

/// The tracked words that have been heard, in alphabetical order.
struct Tracked {
  Tracked(const WordTallies& tallies, const std::vector<std::string>& wanted) {
    if (wanted.empty()) ids = tallies.admitted;
    const std::unordered_set<std::string_view> lookup(wanted.begin(), wanted.end());
    for (WordId id = 0; !wanted.empty() && id < tallies.words.size(); ++id) {
      if (lookup.contains(tallies.words[id])) ids.push_back(id);
    }
    std::sort(ids.begin(), ids.end(),
              [&](WordId a, WordId b) { return tallies.words[a] < tallies.words[b]; });
    const std::vector<Row> all = tallies.rows();
    for (const WordId id : ids) {
      rows.push_back(all[id]);
      if (all[id] != kNotAdmitted) admitted.push_back(all[id]);
    }
  }

  /// `value(id, row)` for the admitted words. It is rounded as the tables will print it, so that
  /// statistics can be redone from them.
  [[nodiscard]] Measure measure(std::string name, double threshold,
                                const std::function<double(WordId, Row)>& value) const {
    Measure result{std::move(name), threshold, std::vector<double>(ids.size(), kNoValue)};
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (rows[i] != kNotAdmitted) result.values[i] = static_cast<float>(value(ids[i], rows[i]));
    }
    return result;
  }

  [[nodiscard]] Measure density(std::string name, double threshold, const Level& level) const {
    return measure(std::move(name), threshold, [&](WordId, Row row) {
      return level.density[row] == kMissing ? kNoValue : level.density[row];
    });
  }

  std::vector<WordId> ids;
  std::vector<Row> rows;      // kNotAdmitted where so
  std::vector<Row> admitted;  // the others
};

void add_word_measures(const Snapshot& snapshot, const Tracked& tracked, Observation& seen) {
  const WordTallies& tallies = snapshot.learner.vocabulary;
  Measure frequency{"frequency"};
  for (const WordId id : tracked.ids) {
    seen.words.push_back(tallies.words[id]);
    frequency.values.push_back(static_cast<double>(tallies.frequency[id]));
  }
  seen.measures.push_back(std::move(frequency));
  const auto add = [&](const char* name, const std::function<double(WordId, Row)>& value) {
    seen.measures.push_back(tracked.measure(name, kNoValue, value));
  };
  const auto per_token = [&](const char* name, const std::vector<std::uint64_t>& totals) {
    add(name, [&](WordId id, Row) {
      return static_cast<double>(totals[id]) / static_cast<double>(tallies.frequency[id]);
    });
  };
  add("diversity", [&](WordId, Row row) { return snapshot.measurement.diversity[row]; });
  per_token("utterance_length", tallies.utterance_tokens);
  per_token("alone", tallies.alone);
  per_token("final", tallies.ending);
  add("length",
      [&](WordId id, Row) { return static_cast<double>(count_characters(tallies.words[id])); });
  per_token("spacing", tallies.episodes);
}

NetworkSummary summarise(const std::string& model, const char* rule, const Level& level,
                         bool whole) {
  NetworkSummary summary{model, rule, level.threshold, kNoValue, kNoValue, level.shape};
  if (!whole) return summary;
  summary.nodes = summary.edges = 0;
  for (const std::int32_t density : level.density) {
    if (density == kMissing) continue;
    ++summary.nodes;
    summary.edges += density / 2.0;
  }
  return summary;
}

void add_model_measures(const Snapshot& snapshot, const ModelNetwork& network,
                        const Tracked& tracked, const NetworkConfig& config, Observation& seen) {
  const std::string& model = network.model;
  const Neighbourhoods& words = network.words;
  for (const Level& level : words.levels) {
    seen.measures.push_back(tracked.density(model + "_density", level.threshold, level));
  }
  if (config.edge_share > 0) {
    seen.measures.push_back(tracked.density(model + "_share_density", kNoValue, words.fixed_share));
  }
  if (config.neighbours > 0) {
    seen.measures.push_back(
        tracked.measure(model + "_nearest_similarity", kNoValue,
                        [&](WordId, Row row) { return words.nearest_similarity[row]; }));
  }
  if (model == kSkipgram) {
    seen.measures.push_back(tracked.measure("skipgram_error", kNoValue, [&](WordId, Row row) {
      return snapshot.learner.skipgram.error[row];
    }));
  }
  Surroundings& around = seen.surroundings.emplace_back(Surroundings{model});
  around.neighbours = words.neighbours;
  around.nearest.assign(tracked.rows.size() * words.neighbours, kMissing);
  for (std::size_t i = 0; i < tracked.rows.size(); ++i) {
    if (tracked.rows[i] == kNotAdmitted) continue;
    std::copy_n(words.nearest.begin() + tracked.rows[i] * words.neighbours, words.neighbours,
                around.nearest.begin() + i * words.neighbours);
  }
}

void add_links(const Matrix& vectors, const Tracked& tracked, const NetworkConfig& config,
               Surroundings& around) {
  // A word that is not admitted gets a zero vector, which is no one's neighbour.
  LocalNetwork local =
      link_words(vectors.select(tracked.rows), config.thresholds, Surroundings::kClosest);
  around.links = std::move(local.links);
  around.closest = std::move(local.nearest);
}

std::vector<NetworkSummary> summarise_networks(const Measurement& measurement) {
  const bool whole = measurement.key != kPartialMeasurement;
  std::vector<NetworkSummary> summaries;
  for (const auto& [model, words] : measurement.networks) {
    for (const Level& level : words.levels)
      summaries.push_back(summarise(model, "threshold", level, whole));
    if (!std::isnan(words.fixed_share.threshold))
      summaries.push_back(summarise(model, "edge_share", words.fixed_share, whole));
  }
  return summaries;
}

}  // namespace

Observation totals_of(const Snapshot& snapshot) {
  const WordTallies& tallies = snapshot.learner.vocabulary;
  return {snapshot.learner.month,
          snapshot.synthetic,
          tallies.utterances,
          tallies.tokens,
          tallies.words.size(),
          tallies.admitted.size(),
          snapshot.learner.skipgram.pairs,
          snapshot.heard.sources,
          summarise_networks(snapshot.measurement)};
}

Observer::Observer(const Settings& settings, const Yardstick& yardstick)
    : settings_(&settings), yardstick_(&yardstick), measurement_key_(measurement_key(settings)) {}

std::vector<std::string> Observer::tracked_at(int month) const {
  const bool hears_early = settings_->replay.order != Settings::Replay::Order::kAge ||
                           !settings_->intervention.add.empty();
  return yardstick_->tracked(hears_early ? INT32_MAX : month);
}

std::string Observer::key(int month) const {
  return digest_of(fmt::format("{}\n{}", measurement_key_, fmt::join(tracked_at(month), "\n")));
}

Observation Observer::observe(Snapshot& snapshot, bool whole, Seconds& seconds) const {
  const WordTallies& tallies = snapshot.learner.vocabulary;
  const Tracked tracked(tallies, tracked_at(snapshot.learner.month));
  const bool has_norms = !yardstick_->spellings.empty();
  whole = whole || !has_norms;
  measure(snapshot, *settings_, seconds,
          whole ? std::nullopt : std::optional(std::span<const Row>(tracked.admitted)));

  const Stopwatch watch(seconds["analysis"]);
  Observation seen = totals_of(snapshot);
  add_word_measures(snapshot, tracked, seen);
  const bool linked = has_norms && tracked.ids.size() <= kMostLinkedWords;
  for (const ModelNetwork& network : snapshot.measurement.networks) {
    add_model_measures(snapshot, network, tracked, settings_->network, seen);
    if (linked || settings_->within == Settings::Within::kNorms) {
      add_links(model_vectors(snapshot, network.model, *settings_), tracked, settings_->network,
                seen.surroundings.back());
    }
  }
  if (linked) seen.counts = restrict_counts(*snapshot.learner.counts, tracked.ids);
  return seen;
}

std::optional<Observation> Observer::recall(const RunFiles& files, int month) const {
  const std::filesystem::path record = files.record(month, key(month));
  const bool has_snapshot = std::filesystem::exists(files.snapshot(month));
  try {
    if (std::filesystem::exists(record)) return read_observation(record);
  } catch (const DataError&) {
    if (!has_snapshot) throw;
  }
  if (!has_snapshot) return std::nullopt;
  Snapshot snapshot = read_snapshot(files.snapshot(month));
  Seconds unused;
  Observation seen = observe(snapshot, true, unused);
  if (files.is_writable) write_observation(record, seen);
  return seen;
}

}  // namespace lexigrow
