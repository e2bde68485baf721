#include "sim/engine/checkpoint_store.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/log.h"
#include "base/stopwatch.h"
#include "sim/store/ownership.h"

namespace lexigrow {

/// What has been heard stands for the stages before learning, so runs that part ways at some month
/// still share the months before it.
std::string CheckpointStore::shared_name(const PreparedRun& prepared, const Recorder& recorder,
                                         const Snapshot& snapshot, bool keep) const {
  const int month = snapshot.learner.month;
  return digest_of(
      fmt::format("{}\n{}\n{}\n{}\n{}", fmt::join(snapshot.heard.digests, " "),
                  recorder.settings().counts_key(prepared.run.seed, kLearning | kMeasuring, month),
                  prepared.verbs(plan_), recorder.key(month), keep));
}

bool CheckpointStore::claim(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return claimed_.insert(name).second;
}

CheckpointStore::Kept& CheckpointStore::kept(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return kept_[name];
}

void CheckpointStore::store(const PreparedRun& prepared, const RunFiles& files, Snapshot& snapshot,
                            bool keep, Seconds& spent, Pool& pool) {
  const int month = snapshot.learner.month;
  Kept* first = nullptr;
  std::unique_lock<std::mutex> writing;
  for (const Recorder& recorder : prepared.recorders) {
    const std::filesystem::path path = files.record(month, recorder.key(month));
    if (!shares_) {
      const Record whole = recorder.record(snapshot, keep, spent, pool);
      const Stopwatch watch(spent["write"]);
      write_record(path, whole);
      continue;
    }
    // A record only names its shared part, so no run waits for that. A snapshot must be whole.
    const std::string name = shared_name(prepared, recorder, snapshot, keep);
    const auto models = recorder.settings().models();
    if (keep && &recorder == &prepared.recorders.back() &&
        std::any_of(models.begin(), models.end(),
                    [](const auto& one) { return !one->learns() && !one->is_external(); })) {
      first = &kept(name);
      writing = std::unique_lock(first->mutex);
      if (!first->path.empty()) writing.unlock();
    }
    const bool is_claimed = claim(name);
    const Models wanted = is_claimed || writing ? Models::kAll : Models::kLearning;
    // Not on the pool, whose other tasks may wait for the mutex that this thread holds.
    Record own = recorder.record(snapshot, keep, spent, Pool::serial(), wanted);
    const Stopwatch watch(spent["write"]);
    if (first != nullptr && !writing)
      take_derived(snapshot, read_snapshot(first->path, Detail::kVectors), recorder.settings());
    const Record shared = recorder.take_shared(own);
    if (is_claimed) write_record(shared_record_beside(path, name), shared);
    std::vector<std::string> order;
    order.reserve(models.size());
    for (const auto& model : models) order.push_back(model->name());
    write_own_part(path, own, name, order);
    if (wanted == Models::kAll)
      log::debug(
          fmt::format("run {} has derived month {} from its counts", prepared.run.number, month));
  }
  const Stopwatch watch(spent["write"]);
  if (keep) write_snapshot(files.snapshot(month), snapshot);
  if (writing) first->path = files.snapshot(month);
}

}  // namespace lexigrow
