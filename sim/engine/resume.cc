#include "sim/engine/resume.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "sim/store/array_file.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

/// Whether `read` accepts a file. One that is merely absent is not worth a warning.
bool is_sound(const fs::path& path, const std::function<void()>& read, bool warns = true) {
  if (!fs::exists(path)) return false;
  try {
    read();
    return true;
  } catch (const NewerFormat&) {
    throw;  // it may be sound, so it must not be written over
  } catch (const DataError& error) {
    if (warns) log::warn(fmt::format("{}; falling back to the checkpoint before it", error.what()));
    return false;
  }
}

}  // namespace

Resumption::Resumption(const RunFiles& files, int first_month, bool only_look)
    : files_(files), only_looks_(only_look), candidates_(files.snapshots()) {
  candidates_.merge(files.resume_points());
  take_latest(INT32_MAX);
  start_.expected = start_.snapshot.heard;
  for (const int ending : start_.expected.endings) {
    if (ending <= first_month && ending <= start_.snapshot.learner.month) {
      start_.input_from = std::max(start_.input_from, ending);
    }
  }
}

void Resumption::take_latest(int until) {
  const std::vector<std::uint64_t>& expected = start_.expected.digests;
  const std::vector<std::uint64_t>& found = start_.snapshot.heard.digests;
  for (; !candidates_.empty(); candidates_.erase(std::prev(candidates_.end()))) {
    const fs::path& path = candidates_.rbegin()->second;
    if (candidates_.rbegin()->first > until) continue;
    if (!is_sound(
            path,
            [&] {
              start_.snapshot = read_snapshot(path, only_looks_ ? Detail::kWords : Detail::kAll);
            },
            !only_looks_))
      continue;
    // One at which the run ended is out of date if its last month has since gone on.
    const auto differing =
        std::mismatch(found.begin(), found.end(), expected.begin(), expected.end());
    if (expected.empty() || differing.first == found.end()) return;
  }
  start_.snapshot = {};
}

void Resumption::reopen_last_month() {
  const int last = start_.snapshot.learner.month;
  const auto earliest = candidates_.lower_bound(input_from());
  const bool can_go_back = input_from() == 0 || earliest->first < last;
  if (has_ended(expected()) && can_go_back) take_latest(last - 1);
}

Start Resumption::take_start(const Settings& settings, const std::vector<Recorder>& recorders,
                             bool keeps_all_snapshots) {
  const int latest = start_.snapshot.learner.month;
  for (const int month : checkpoint_months(start_.expected, settings)) {
    if (month >= latest) break;
    const auto has_record = [&](const Recorder& recorder) {
      const fs::path record = files_.record(month, recorder.key(month));
      return is_sound(record, [&] { read_record(record); });
    };
    const bool kept =
        keeps_all_snapshots
            ? is_sound(files_.snapshot(month), [&] { verify_snapshot(files_.snapshot(month)); })
            : std::all_of(recorders.begin(), recorders.end(), has_record);
    if (kept) continue;
    take_latest(month - 1);
    break;
  }
  if (start_.snapshot.learner.month < input_from()) {
    throw DataError(
        fmt::format("cannot go on from month {} with only the later speech, because earlier "
                    "checkpoints must be made again; give all the speech",
                    input_from()));
  }
  return std::move(start_);
}

}  // namespace lexigrow
