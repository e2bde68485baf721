#include "sim/store/snapshot.h"

#include <cmath>
#include <stdexcept>

#include "io/input_limits.h"
#include "sim/catalogue/own.h"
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
}

Detail detail_of(StateArray::Use use) {
  return use == StateArray::Use::kMeasures  ? Detail::kMeasures
         : use == StateArray::Use::kVectors ? Detail::kVectors
                                            : Detail::kAll;
}

/// Returns how many rows or values it has.
template <class File, class SomeArray>
std::size_t array_field(File& file, const std::string& name, SomeArray& array) {
  return std::visit(
      [&](auto& values) -> std::size_t {
        if constexpr (std::is_same_v<std::remove_cvref_t<decltype(values)>, Matrix>) {
          file.matrix(name, values);
          return values.rows();
        } else {
          file.array(name, values);
          return values.size();
        }
      },
      array);
}

/// The built-in ones, and those of the caller's own that are named.
std::vector<std::shared_ptr<const Model>> stored_models(const std::vector<std::string>& own) {
  const auto built_in = listed_models();
  std::vector<std::shared_ptr<const Model>> models(built_in.begin(), built_in.end());
  for (const std::string& name : own) models.push_back(own_model(name, {}));
  return models;
}

void write_models(ArrayWriter& file, const LearnerState& learner) {
  std::vector<std::string> own;
  for (const auto& [name, state] : learner.models) {
    if (state.arrays.contains("measure_names")) own.push_back(name);
  }
  file.array("own_models", own);
  for (const auto& model : stored_models(own)) {
    const auto& arrays = learner.model(model->name()).arrays;
    const std::vector<StateArray> state = model->state();
    for (const auto& array : arrays) {
      if (std::none_of(state.begin(), state.end(),
                       [&](const StateArray& one) { return one.name == array.first; }))
        throw std::logic_error(model->name() + " has the array " + array.first +
                               ", which its state() does not declare");
    }
    for (const StateArray& declared : state) {
      const auto found = arrays.find(declared.name);
      array_field(file, model->name() + "/" + declared.name,
                  found == arrays.end() ? declared.empty : found->second);
    }
  }
}

void read_models(ArrayReader& file, LearnerState& learner, Detail detail) {
  std::vector<std::string> own;
  if (file.has("own_models")) file.array("own_models", own);
  for (const auto& model : stored_models(own)) {
    for (const StateArray& declared : model->state()) {
      const std::string name = model->name() + "/" + declared.name;
      if (detail < detail_of(declared.use) || !file.has(name)) continue;  // the model may be newer
      const std::size_t size = array_field(
          file, name, learner.models[model->name()].arrays[declared.name] = declared.empty);
      file.require(!declared.is_by_row || size == 0 || size == learner.vocabulary.admitted.size(),
                   name);
    }
  }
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
}

}  // namespace

void write_snapshot(const std::filesystem::path& path, const Snapshot& snapshot) {
  ArrayWriter file(path, kKind);
  snapshot_fields(file, snapshot, Detail::kAll);
  write_models(file, snapshot.learner);
  count_fields(file, *snapshot.learner.counts);
  file.array("transcripts", snapshot.learner.transcripts);
  // A run writes hundreds of megabytes of these, and makes its tables without them.
  file.commit(Cached::kNo);
}

Snapshot read_snapshot(const std::filesystem::path& path, Detail detail) {
  ArrayReader file(path, kKind);
  Snapshot snapshot;
  snapshot_fields(file, snapshot, detail);
  snapshot.format = file.version();
  read_models(file, snapshot.learner, detail);
  check(file, snapshot, detail);
  if (detail == Detail::kAll) {
    auto counts = std::make_shared<Counts>();
    count_fields(file, *counts);
    check_counts(file, *counts, snapshot.learner.vocabulary.words.size());
    snapshot.learner.counts = std::move(counts);
    if (file.has("transcripts")) file.array("transcripts", snapshot.learner.transcripts);
  }
  return snapshot;
}

void verify_snapshot(const std::filesystem::path& path) { ArrayReader(path, kKind).verify(); }

}  // namespace lexigrow
