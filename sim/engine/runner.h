#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "sim/engine/estimate.h"
#include "sim/engine/simulation.h"
#include "sim/measure/recorder.h"
#include "sim/playlist/inputs.h"
#include "sim/playlist/playlist.h"
#include "sim/store/manifest.h"

namespace lexigrow {

/// Where a learner starts, and what it will hear.
struct Beginning {
  Start start;
  std::optional<Playlist> playlist;  ///< none for a stream
  /// Completes the summary of this speech with that of any which was given earlier.
  std::function<void(RunSummary&)> add_earlier = [](RunSummary&) {};
};

struct PreparedRun;

/// The checkpoints of another run that a run would repeat exactly.
struct Past {
  static constexpr int kWhole = INT32_MAX;

  const PreparedRun* run = nullptr;  ///< null if there is none
  int month = 0;                     ///< the last of them, or kWhole
};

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
  std::function<Beginning()> resume;  ///< null if the learner starts from nothing

  Past past;
  std::set<int> lent;  ///< the months from which other runs go on

  /// Of the speech as it is given.
  [[nodiscard]] int first_month() const;
  /// The words that have a window of their own, as one text.
  [[nodiscard]] std::string verbs(const Plan& plan) const;
};

/// For Manifest::trained_with.
std::vector<std::string> training_digests(const Plan& plan, MaterialsCache& cache);

/// All that a command reads and works out before it writes anything.
struct Preparation {
  explicit Preparation(int threads) : inputs(threads, true) {}

  /// Reads the scenario's inputs, and gives the manifest its plan. A `stored` run has copies of its
  /// norms in the folder `copies`.
  void plan(Scenario scenario, const std::filesystem::path& copies = {},
            const Manifest* stored = nullptr);
  /// Fills `runs` with those of the manifest's shard.
  void prepare_runs();

  Manifest manifest;
  Inputs inputs;
  std::optional<MaterialsCache> cache;
  std::vector<PreparedRun> runs;
};

/// How many runs can go at once on these threads, within `run.memory_gb`.
int concurrent_runs(const Plan& plan, const std::vector<PreparedRun>& runs, int threads);

/// Trains each run, and stores its snapshots and records in `folder`. Returns the time spent.
/// Throws the first failure, once all threads have stopped.
Seconds train_all(const Plan& plan, const std::vector<PreparedRun>& runs, Lexicon& lexicon,
                  const std::filesystem::path& folder, int threads);

}  // namespace lexigrow
