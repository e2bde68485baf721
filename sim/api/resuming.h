#pragma once

#include <filesystem>
#include <vector>

#include "sim/materials/materials.h"
#include "sim/store/manifest.h"

/// What `run --resume` takes from the run in a folder, and what it demands of the command.
namespace lexigrow {

/// A resumed run need not be told its input again, and later ages add to the earlier ones. It also
/// keeps its way of measuring and scoring, which `report` may have changed, and the settings whose
/// defaults have changed, except where `overrides` or an edit of the scenario's file say otherwise.
/// Returns what was so kept.
Values inherit_settings(Scenario& scenario, const Scenario& stored,
                        const std::vector<Assignment>& overrides);

/// Why `now` is not the run that `stored` describes; empty if it is.
std::string run_difference(const Manifest& stored, const Manifest& now);

/// The same for a folder whose manifest is lost, by the settings in its snapshots.
std::string snapshot_difference(const std::filesystem::path& folder, const Plan& now);

/// For Manifest::trained_with.
std::vector<std::string> trained_with(const Plan& plan, MaterialsCache& cache);
/// Of a stored run. Release 0.1.0 did not keep it, so it then comes from the copies of its norms.
std::vector<std::string> trained_with(const Manifest& stored, const std::filesystem::path& folder);

}  // namespace lexigrow
