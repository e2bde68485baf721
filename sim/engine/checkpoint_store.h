#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "sim/engine/runner.h"

namespace lexigrow {

/// Measures and stores the checkpoints of all the runs of a plan. Runs that have the same counts
/// measure and store only once what is derived from those. Threads may call it at once.
class CheckpointStore {
 public:
  CheckpointStore(const Plan& plan, bool shares) : plan_(plan), shares_(shares) {}

  /// Writes a checkpoint's records and, if `keep`, its snapshot. Throws DataError or WriteError.
  void store(const PreparedRun& prepared, const RunFiles& files, Snapshot& snapshot, bool keep,
             Seconds& spent, Pool& pool);

 private:
  /// The first snapshot that is kept of some counts. Its writer holds the mutex.
  struct Kept {
    std::mutex mutex;
    std::filesystem::path path;
  };

  [[nodiscard]] std::string shared_name(const PreparedRun& prepared, const Recorder& recorder,
                                        const Snapshot& snapshot, bool keep) const;
  /// True for the first to ask, who must then write that shared part.
  bool claim(const std::string& name);
  Kept& kept(const std::string& name);

  const Plan& plan_;
  bool shares_;
  std::mutex mutex_;
  std::set<std::string> claimed_;
  std::map<std::string, Kept> kept_;
};

}  // namespace lexigrow
