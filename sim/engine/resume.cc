#include "sim/engine/resume.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/error.h"
#include "sim/output/log.h"
#include "sim/store/array_file.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

/// Whether `read` accepts a file. One that is merely absent is not worth a warning.
bool is_sound(const fs::path& path, const std::function<void()>& read) {
  if (!fs::exists(path)) return false;
  try {
    read();
    return true;
  } catch (const NewerFormat&) {
    throw;  // it may be sound, so it must not be written over
  } catch (const DataError& error) {
    log::warn(fmt::format("{}; falling back to the checkpoint before it", error.what()));
    return false;
  }
}

}  // namespace

Start find_start(const RunFiles& files, const Settings& settings,
                 const std::vector<Observer>& observers, bool keeps_all_snapshots) {
  std::map<int, fs::path> candidates = files.snapshots();
  candidates.merge(files.resume_points());
  Start start;
  // Takes the latest sound snapshot up to a month, and drops the candidates after it.
  const auto take_latest = [&](int until) {
    for (; !candidates.empty(); candidates.erase(std::prev(candidates.end()))) {
      const fs::path& path = candidates.rbegin()->second;
      if (candidates.rbegin()->first > until) continue;
      if (is_sound(path, [&] { start.snapshot = read_snapshot(path); })) return;
    }
    start.snapshot = {};
  };
  take_latest(INT32_MAX);
  start.expected = start.snapshot.heard;
  const int latest = start.snapshot.learner.month;

  for (const int month : checkpoint_months(start.expected, settings)) {
    if (month >= latest) break;
    const auto has_record = [&](const Observer& observer) {
      const fs::path record = files.record(month, observer.key());
      return is_sound(record, [&] { read_observation(record); });
    };
    const bool kept =
        keeps_all_snapshots
            ? is_sound(files.snapshot(month), [&] { verify_snapshot(files.snapshot(month)); })
            : std::all_of(observers.begin(), observers.end(), has_record);
    if (kept) continue;
    take_latest(month - 1);
    break;
  }
  return start;
}

}  // namespace lexigrow
