#pragma once

#include <filesystem>
#include <functional>

#include "sim/engine/runner.h"
#include "sim/pool/pool.h"

namespace lexigrow {

/// Trains one run on the calling thread, while the pool measures and stores its checkpoints.
Seconds train(const Plan& plan, const PreparedRun& prepared, Lexicon& lexicon,
              const std::filesystem::path& folder, Pool& pool,
              const std::function<void(std::uint64_t tokens, int month)>& progress);

/// Throws DataError if a run's speech is not what its run in `folder` has heard, as far as can be
/// told without training. `began_at` is the first month of the speech that it began with, or -1.
/// Returns Resumption::input_from().
int check_resumed_input(const Plan& plan, const PreparedRun& prepared, Lexicon& lexicon,
                        const std::filesystem::path& folder, int began_at);

}  // namespace lexigrow
