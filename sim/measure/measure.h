#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "base/pool.h"
#include "sim/scenario/settings.h"
#include "sim/store/manifest.h"
#include "sim/store/snapshot.h"

namespace lexigrow {

/// The key of a measurement that covers only some words.
inline constexpr const char* kPartialMeasurement = "partial";

/// The models that are measured. Those that do not learn are derived from the counts, so another
/// run with the same counts may have measured them.
enum class Models { kAll, kLearning };

/// Makes a snapshot's measurement that of `settings`, computing only what it does not have yet.
/// With `focus`, only those rows get densities, and the result must not be stored.
/// Each model is a task for the `pool`. Returns their vectors, by name.
std::map<std::string, Vectors> measure(Snapshot& snapshot, const Settings& settings,
                                       Seconds& seconds,
                                       std::optional<std::span<const Row>> focus = std::nullopt,
                                       Pool& pool = Pool::serial(), Models wanted = Models::kAll);

/// Completes a measurement of Models::kLearning from a snapshot that has the same counts.
void take_derived(Snapshot& snapshot, Snapshot other, const Settings& settings);

/// A model's vectors at a checkpoint, or null; see Model::vectors().
Vectors vectors_of(const Model& model, LearnerState& state, const Settings& settings, bool is_last);

}  // namespace lexigrow
