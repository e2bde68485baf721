#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "sim/engine/runner.h"

/// Runs that are the same until some month learn those months once. The later run goes on from the
/// earlier one's checkpoint, exactly as a resumed run goes on from its own.
namespace lexigrow {

/// Sets each run's `past` and `lent`.
void find_shared_pasts(const Plan& plan, std::vector<PreparedRun>& runs);

/// Gives a run copies of the earlier checkpoints of its `past`, whose run must have finished, and
/// returns where it starts. That is from nothing if either run's speech ends before they part.
Start take_over_past(const Plan& plan, const PreparedRun& prepared, const Playlist& playlist,
                     const std::filesystem::path& folder);

}  // namespace lexigrow
