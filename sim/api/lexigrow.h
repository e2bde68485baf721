#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/log.h"
#include "model/own_learner.h"

/// The library's entry points. They print nothing, and tell an Observer what they do. They throw
/// UsageError for a bad scenario or option, and DataError for bad data or failed I/O.
namespace lexigrow {

/// A setting's key, and its value as JSON.
using Assignment = std::pair<std::string, std::string>;

/// A learner of the caller's own. A scenario's runs then go one at a time, and cannot be resumed.
struct OwnModelOptions {
  MakeOwnLearner make;
  bool has_vectors = false;
  bool serves_one_run = false;  ///< `make` has only one learner to give
};

struct RunOptions {
  std::string scenario;  ///< a TOML file, or a built-in scenario's name
  std::vector<Assignment> overrides = {};
  std::filesystem::path out = {};      ///< empty for `out`
  std::pair<int, int> shard = {1, 1};  ///< which share of the runs to do, and of how many
  int threads = 1;
  bool overwrite = false;
  /// Go on from the last sound checkpoint of the run in `out`, or give that run later speech.
  bool resume = false;
  std::map<std::string, OwnModelOptions> own_models = {};  ///< by name
  /// Where relative paths start. A program that may change its working folder must give this.
  std::filesystem::path base = {};
};

struct ReportOptions {
  std::vector<std::string> folders;  ///< one run, all the shards of one, or several to compare
  std::vector<Assignment> overrides;
  std::filesystem::path out;  ///< empty for the run's folder, or `merged`, or `comparison`
  int threads = 1;
  bool overwrite = false;
  std::filesystem::path base = {};  ///< as in RunOptions
};

/// What has been written.
struct Outcome {
  std::filesystem::path folder;
  std::string summary;  ///< the main results, as text that is safe for a terminal
};

Outcome run(const RunOptions& options, Observer& observer);
/// Makes all the checks of run(), and writes nothing. Returns a table of the runs, with estimates
/// of their time, memory and disk.
std::string forecast(const RunOptions& options, Observer& observer);
/// Builds tables and a report from stored runs.
Outcome report(const ReportOptions& given, Observer& observer);

/// The main results of a folder, as Outcome has them; empty if the folder has not stored them.
std::string stored_summary(const std::filesystem::path& folder);
/// Call this before reading a table, such as "correlations". Returns a JSON list with each column's
/// `name` and `type`. It throws DataError if the table is missing or its run has not finished, and
/// warns if the table is not the one that the run wrote.
std::string stored_columns(const std::filesystem::path& folder, const std::string& table,
                           Observer& observer);

}  // namespace lexigrow
