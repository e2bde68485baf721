#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/log.h"
#include "sim/engine/estimate.h"
#include "sim/stored/stored_run.h"

/// The library's entry points. They print nothing, and tell an Observer what they do. They throw
/// UsageError for a bad scenario or option, and DataError for bad data or failed I/O.
namespace lexigrow {

struct RunOptions {
  std::string scenario;  ///< a TOML file, or a built-in one's name
  std::vector<Assignment> overrides;
  std::filesystem::path out;  ///< empty for `out`
  Shard shard;
  int threads = 1;
  bool overwrite = false;
};

struct ReportOptions {
  std::vector<std::string> folders;  ///< one run, all the shards of one, or several to compare
  std::vector<Assignment> overrides;
  std::filesystem::path out;  ///< empty for the run's own folder, or `merged`, or `comparison`
  int threads = 1;
  bool overwrite = false;
};

/// What has been written.
struct Outcome {
  std::filesystem::path folder;
  Manifest manifest;
  std::string summary;  ///< the main results, as text that is safe for a terminal
};

Outcome run(const RunOptions& options, Observer& observer);
/// Goes on from the last sound checkpoint, or with later speech.
Outcome resume(const RunOptions& options, Observer& observer);
/// Builds tables and a report from stored runs.
Outcome report(const ReportOptions& options, Observer& observer);
/// Opens a run's folder or a snapshot for reading. `overrides` may not need retraining.
std::unique_ptr<StoredRun> open(const std::filesystem::path& path, const RunChoice& choice = {},
                                const std::vector<Assignment>& overrides = {});

/// What run() or resume() would do.
struct Forecast {
  Plan plan;
  std::vector<std::pair<Run, Estimate>> runs;  ///< of the shard
  int at_once = 1;
};

/// Makes all of their checks, and writes nothing.
Forecast forecast(const RunOptions& options, bool resumes, Observer& observer);

}  // namespace lexigrow
