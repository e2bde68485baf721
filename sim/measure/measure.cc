#include "sim/measure/measure.h"

#include "model/ppmi.h"
#include "model/stopwatch.h"
#include "replay/error.h"
#include "sim/measure/yardstick.h"

namespace lexigrow {
namespace {

void ensure_svd(Snapshot& snapshot, const Settings& settings) {
  Settings with_svd = settings;
  with_svd.models = {kSvd};
  const std::string key = settings_key(with_svd, {"svd."});
  if (snapshot.measurement.svd_key == key) return;
  const LearnerState& learner = snapshot.learner;
  const SvdConfig& config = settings.svd;
  snapshot.measurement.svd = truncated_svd(
      ppmi(*learner.counts, learner.vocabulary, config.context_smoothing, config.shift),
      settings.learner.counts_are_symmetric() && config.context_smoothing == 1,
      settings.learner.dimensions, config);
  snapshot.measurement.svd_key = key;
}

}  // namespace

std::string measurement_key(const Settings& settings) {
  return settings_key(settings, {"learner.models", "skipgram.add_contexts", "svd.", "network."});
}

Matrix model_vectors(Snapshot& snapshot, const std::string& model, const Settings& settings) {
  if (model == kSvd) {
    ensure_svd(snapshot, settings);
    return snapshot.measurement.svd.vectors;
  }
  const SkipgramState& skipgram = snapshot.learner.skipgram;
  if (skipgram.words.rows() != snapshot.learner.vocabulary.admitted.size()) {
    throw DataError("this run did not train Skipgram; run it again with it in learner.models");
  }
  Matrix vectors = skipgram.words;
  if (settings.skipgram_add_contexts) vectors += skipgram.contexts;
  return vectors;
}

void measure(Snapshot& snapshot, const Settings& settings, Seconds& seconds,
             std::optional<std::span<const Row>> focus) {
  Measurement& measurement = snapshot.measurement;
  const std::string key = measurement_key(settings);
  if (measurement.key == key && !focus) return;
  if (measurement.diversity.empty()) {
    const Stopwatch watch(seconds["counts"]);
    measurement.diversity =
        contextual_diversity(*snapshot.learner.counts, snapshot.learner.vocabulary);
  }
  if (settings.has_model(kSvd)) {
    const Stopwatch watch(seconds["svd"]);
    ensure_svd(snapshot, settings);
  }
  const Stopwatch watch(seconds["density"]);
  measurement.networks.clear();
  for (const std::string& model : settings.models) {
    measurement.networks.push_back(
        {model, measure_neighbourhoods(model_vectors(snapshot, model, settings), settings.network,
                                       focus)});
  }
  measurement.key = focus ? kPartialMeasurement : key;
}

}  // namespace lexigrow
