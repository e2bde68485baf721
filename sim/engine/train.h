#pragma once

#include <filesystem>
#include <functional>

#include "base/pool.h"
#include "sim/engine/checkpoint_store.h"
#include "sim/engine/runner.h"

namespace lexigrow {

/// What all the runs of a plan work with.
struct Workplace {
  const Plan& plan;
  Lexicon& lexicon;
  std::filesystem::path folder;
  CheckpointStore& store;
};

/// Trains one run on the calling thread, while the pool measures and stores its checkpoints.
/// `has_past` says that the run of its Past has finished.
Seconds train(const Workplace& place, const PreparedRun& prepared, bool has_past, Pool& pool,
              const std::function<void(std::uint64_t tokens, int month)>& progress);

}  // namespace lexigrow
