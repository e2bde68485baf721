#include "sim/store/snapshot.h"

#include <cmath>

#include "replay/input_limits.h"
#include "sim/store/common_fields.h"

namespace lexigrow {
namespace {

constexpr const char* kKind = "snapshot";

template <class File, class Network>
void network_fields(File& file, const std::string& prefix, Network& words, Detail detail) {
  file.first_column(prefix + "thresholds", words.levels, &Level::threshold);
  for (std::size_t i = 0; i < words.levels.size(); ++i) {
    const std::string level = prefix + std::to_string(i) + "/";
    file.array(level + "density", words.levels[i].density);
    shape_fields(file, level, words.levels[i].shape);
  }
  file.value(prefix + "share_threshold", words.fixed_share.threshold);
  file.array(prefix + "share_density", words.fixed_share.density);
  file.array(prefix + "nearest_similarity", words.nearest_similarity);
  if (detail < Detail::kWords) return;
  file.value(prefix + "neighbours", words.neighbours);
  file.array(prefix + "nearest", words.nearest);
}

/// All but the counts, which are shared and so cannot be filled in place.
template <class File, class SomeSnapshot>
void snapshot_fields(File& file, SomeSnapshot& snapshot, Detail detail) {
  auto& tallies = snapshot.learner.vocabulary;
  auto& skipgram = snapshot.learner.skipgram;
  auto& measurement = snapshot.measurement;
  file.value("month", snapshot.learner.month);
  file.value("seed", snapshot.seed);
  file.value("synthetic", snapshot.synthetic);
  file.value("settings", snapshot.settings);
  file.value("utterances", tallies.utterances);
  file.value("tokens", tallies.tokens);
  file.array("words/frequency", tallies.frequency);
  file.array("admitted/word", tallies.admitted);
  file.array("admitted/month", tallies.admission_month);
  file.array("admitted/diversity", measurement.diversity);
  file.value("measured_with", measurement.key);
  file.first_column("models", measurement.networks, &ModelNetwork::model);
  for (auto& network : measurement.networks) {
    network_fields(file, network.model + "/", network.words, detail);
  }
  if (detail < Detail::kWords) return;

  file.array("words/text", tallies.words);
  file.array("words/alone", tallies.alone);
  file.array("words/ending", tallies.ending);
  file.array("words/utterance_tokens", tallies.utterance_tokens);
  file.array("words/episodes", tallies.episodes);
  file.array("heard/digests", snapshot.heard.digests);
  file.array("heard/tokens", snapshot.heard.tokens);
  file.array("heard/endings", snapshot.heard.endings);
  source_fields(file, snapshot.heard.sources);
  file.value("skipgram/pairs", skipgram.pairs);
  file.array("skipgram/error", skipgram.error);
  if (detail < Detail::kVectors) return;

  file.matrix("skipgram/vectors", skipgram.words);
  file.matrix("skipgram/contexts", skipgram.contexts);
  file.array("skipgram/noise_frequency", skipgram.noise_frequency);
  file.value("skipgram/noise_tokens", skipgram.noise_tokens);
  file.value("svd/measured_with", measurement.svd_key);
  file.array("svd/singular_values", measurement.svd.singular_values);
  file.matrix("svd/vectors", measurement.svd.vectors);
}

void check_network(const ArrayReader& file, const ModelNetwork& network, std::size_t rows,
                   Detail detail) {
  const Neighbourhoods& words = network.words;
  bool sound = !words.levels.empty() && words.nearest_similarity.size() == rows &&
               (words.fixed_share.density.empty() || words.fixed_share.density.size() == rows);
  for (const Level& level : words.levels) sound = sound && level.density.size() == rows;
  if (detail >= Detail::kWords) {
    sound = sound && words.neighbours <= 1000 && words.nearest.size() == rows * words.neighbours &&
            all_below(words.nearest, rows);
  }
  file.require(sound, network.model + " network");
}

/// Checksums show that the bytes are as written; this shows that what was written fits together.
void check(const ArrayReader& file, const Snapshot& snapshot, Detail detail) {
  const WordTallies& tallies = snapshot.learner.vocabulary;
  const SkipgramState& skipgram = snapshot.learner.skipgram;
  const Measurement& measurement = snapshot.measurement;
  const std::size_t words = tallies.frequency.size();
  const std::size_t rows = tallies.admitted.size();
  file.require(snapshot.learner.month >= 0 && snapshot.learner.month <= limits::kAgeMonths,
               "month");
  file.require(tallies.admission_month.size() == rows &&
                   std::all_of(tallies.admitted.begin(), tallies.admitted.end(),
                               [&](WordId word) { return word < words; }) &&
                   measurement.diversity.size() == (measurement.key.empty() ? 0 : rows),
               "admitted words");
  for (const ModelNetwork& network : measurement.networks)
    check_network(file, network, rows, detail);
  if (detail < Detail::kWords) return;
  file.require(tallies.words.size() == words && tallies.alone.size() == words &&
                   tallies.ending.size() == words && tallies.utterance_tokens.size() == words &&
                   tallies.episodes.size() == words,
               "vocabulary");
  file.require(snapshot.heard.digests.size() == snapshot.heard.tokens.size(),
               "record of the input");
  const std::size_t trained = skipgram.error.size();
  file.require(trained == rows || trained == 0, "Skipgram state");
  if (detail < Detail::kVectors) return;
  file.require(skipgram.words.rows() == trained && skipgram.contexts.rows() == trained &&
                   skipgram.words.columns() == skipgram.contexts.columns() &&
                   skipgram.noise_frequency.size() <= trained,
               "Skipgram state");
  file.require(measurement.svd.vectors.rows() == (measurement.svd_key.empty() ? 0 : rows),
               "SVD vectors");
}

}  // namespace

void write_snapshot(const std::filesystem::path& path, const Snapshot& snapshot) {
  ArrayWriter file(path, kKind);
  snapshot_fields(file, snapshot, Detail::kAll);
  count_fields(file, *snapshot.learner.counts);
  file.commit();
}

Snapshot read_snapshot(const std::filesystem::path& path, Detail detail) {
  ArrayReader file(path, kKind);
  Snapshot snapshot;
  snapshot_fields(file, snapshot, detail);
  check(file, snapshot, detail);
  if (detail == Detail::kAll) {
    auto counts = std::make_shared<Counts>();
    count_fields(file, *counts);
    check_counts(file, *counts, snapshot.learner.vocabulary.words.size());
    snapshot.learner.counts = std::move(counts);
  }
  return snapshot;
}

void verify_snapshot(const std::filesystem::path& path) { ArrayReader(path, kKind).verify(); }

}  // namespace lexigrow
