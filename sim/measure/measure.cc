#include "sim/measure/measure.h"

#include <algorithm>

#include "base/stopwatch.h"

namespace lexigrow {

Vectors vectors_of(const Model& model, LearnerState& state, const Settings& settings,
                   bool is_last) {
  return model.vectors({state, settings.learner, settings.model_key(model.name()), is_last});
}

std::map<std::string, Vectors> measure(Snapshot& snapshot, const Settings& settings,
                                       Seconds& seconds, std::optional<std::span<const Row>> focus,
                                       Pool& pool, Models wanted) {
  Measurement& measurement = snapshot.measurement;
  const std::string key = settings.key(kMeasuring);
  const bool is_current = measurement.key == key && !focus;
  if (measurement.diversity.empty()) {
    const Stopwatch watch(seconds["counts"]);
    measurement.diversity =
        contextual_diversity(*snapshot.learner.counts, snapshot.learner.vocabulary);
  }
  struct Task {
    const Model* model;
    Vectors vectors;
    Neighbourhoods words;
    Seconds seconds;
  };
  std::vector<Task> tasks;
  const auto models = settings.models();
  for (const auto& model : models) {
    if (!model->has_vectors() || model->is_external() ||
        (wanted == Models::kLearning && !model->learns()))
      continue;
    tasks.push_back({model.get()});
    snapshot.learner.models.try_emplace(model->name());  // so that no task changes the map itself
  }
  pool.for_each(tasks.size(), [&](std::size_t i) {
    Task& task = tasks[i];
    {
      const Stopwatch watch(task.seconds[task.model->name()]);
      task.vectors = vectors_of(*task.model, snapshot.learner, settings, true);
    }
    if (is_current) return;
    const Stopwatch watch(task.seconds["density"]);
    task.words = measure_neighbourhoods(*task.vectors, settings.network, focus);
  });
  if (!is_current) measurement.networks.clear();
  std::map<std::string, Vectors> all;
  for (Task& task : tasks) {
    all[task.model->name()] = task.vectors;
    add_seconds(seconds, task.seconds);
    if (!is_current) measurement.networks.push_back({task.model->name(), std::move(task.words)});
  }
  measurement.key = focus ? kPartialMeasurement : key;
  return all;
}

void take_derived(Snapshot& snapshot, Snapshot other, const Settings& settings) {
  const std::vector<std::string> learning = settings.learning_models();
  for (ModelNetwork& network : other.measurement.networks) {
    if (is_listed(learning, network.model)) {
      std::vector<ModelNetwork>& own = snapshot.measurement.networks;
      network.words = std::move(std::find_if(own.begin(), own.end(), [&](const ModelNetwork& one) {
                                  return one.model == network.model;
                                })->words);
    } else {
      snapshot.learner.models[network.model] = std::move(other.learner.models[network.model]);
    }
  }
  snapshot.measurement.networks = std::move(other.measurement.networks);
}

}  // namespace lexigrow
