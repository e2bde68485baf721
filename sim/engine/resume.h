#pragma once

#include <vector>

#include "sim/engine/simulation.h"
#include "sim/measure/observe.h"
#include "sim/store/run_folder.h"

namespace lexigrow {

/// The latest checkpoint from which a run can go on: its snapshot is sound, and so is everything
/// that the run keeps of the checkpoints before it. Says so when it passes over a damaged file.
Start find_start(const RunFiles& files, const Settings& settings,
                 const std::vector<Observer>& observers, bool keeps_all_snapshots);

}  // namespace lexigrow
