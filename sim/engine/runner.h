#pragma once

#include <filesystem>
#include <vector>

#include "sim/engine/estimate.h"
#include "sim/measure/recorder.h"
#include "sim/playlist/inputs.h"
#include "sim/store/manifest.h"

namespace lexigrow {

/// A run with all that it needs, read beforehand.
struct PreparedRun {
  Run run;
  const Speech* speech = nullptr;  ///< null for standard input as a stream
  const Norms* norms = nullptr;
  /// One per distinct kind of record. The first variant's is last, so that the stored snapshot has
  /// its measurement.
  std::vector<Recorder> recorders;
  Estimate estimate;
  Stream* stream = nullptr;

  /// Of the speech as it is given.
  [[nodiscard]] int first_month() const;
};

/// Reads the corpora and norms of a shard's runs, and checks the experiment unless it `goes_on`,
/// perhaps with only part of its speech. The arguments must outlive the result.
std::vector<PreparedRun> prepare_runs(const Plan& plan, Shard shard, Inputs& inputs,
                                      MaterialsCache& cache, bool goes_on);

/// How many runs can go at once on these threads, within `run.memory_gb`.
int concurrent_runs(const Plan& plan, const std::vector<PreparedRun>& runs, int threads);

/// Trains each run, going on from what `folder` already has of it, and stores its snapshots and
/// records there. Returns the time spent. Throws the first failure, once all threads have stopped.
Seconds train_all(const Plan& plan, const std::vector<PreparedRun>& runs, Lexicon& lexicon,
                  const std::filesystem::path& folder, int threads);

}  // namespace lexigrow
