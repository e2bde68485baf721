#pragma once

#include <optional>
#include <span>
#include <string>

#include "sim/scenario/settings.h"
#include "sim/store/manifest.h"
#include "sim/store/snapshot.h"

namespace lexigrow {

/// The key of a measurement that covers only some words.
inline constexpr const char* kPartialMeasurement = "partial";

/// Names the settings of the measuring stage: equal keys give equal measurements.
std::string measurement_key(const Settings& settings);

/// Makes a snapshot's measurement that of `settings`, computing only what it does not have yet.
/// With `focus`, only those rows get densities, and the result must not be stored.
void measure(Snapshot& snapshot, const Settings& settings, Seconds& seconds,
             std::optional<std::span<const Row>> focus = std::nullopt);

/// A model's word vectors under `settings`, by Row. The SVD's are computed unless the snapshot has
/// them. Throws DataError if the run did not train the model.
Matrix model_vectors(Snapshot& snapshot, const std::string& model, const Settings& settings);

}  // namespace lexigrow
