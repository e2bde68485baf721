#include "sim/measure/measure.h"

#include "base/stopwatch.h"

namespace lexigrow {

Vectors vectors_of(const Model& model, LearnerState& state, const Settings& settings,
                   bool is_last) {
  return model.vectors({state, settings.learner, settings.model_key(model.name()), is_last});
}

std::map<std::string, Vectors> measure(Snapshot& snapshot, const Settings& settings,
                                       Seconds& seconds,
                                       std::optional<std::span<const Row>> focus) {
  Measurement& measurement = snapshot.measurement;
  const std::string key = settings.key(kMeasuring);
  const bool is_current = measurement.key == key && !focus;
  if (measurement.diversity.empty()) {
    const Stopwatch watch(seconds["counts"]);
    measurement.diversity =
        contextual_diversity(*snapshot.learner.counts, snapshot.learner.vocabulary);
  }
  if (!is_current) measurement.networks.clear();
  std::map<std::string, Vectors> all;
  for (const auto& model : settings.models()) {
    if (!model->has_vectors() || model->is_external()) continue;
    Vectors& vectors = all[model->name()];
    {
      const Stopwatch watch(seconds[model->name()]);
      vectors = vectors_of(*model, snapshot.learner, settings, true);
    }
    if (is_current) continue;
    const Stopwatch watch(seconds["density"]);
    measurement.networks.push_back(
        {model->name(), measure_neighbourhoods(*vectors, settings.network, focus)});
  }
  measurement.key = focus ? kPartialMeasurement : key;
  return all;
}

}  // namespace lexigrow
