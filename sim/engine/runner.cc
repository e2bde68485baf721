#include "sim/engine/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>

#include "base/log.h"
#include "base/system.h"
#include "base/threads.h"
#include "sim/engine/train.h"
#include "sim/playlist/preflight.h"

namespace lexigrow {
namespace {

/// Unwinds a run because another has failed.
struct Cancelled : std::exception {};

}  // namespace

int PreparedRun::first_month() const {
  return stream ? stream->rows.first_month()
                : static_cast<int>(speech->main.transcripts.front()->session.age);
}

std::vector<std::string> training_digests(const Plan& plan, MaterialsCache& cache) {
  std::vector<std::string> digests;
  for (const Run& run : plan.runs) {
    const Settings& settings = plan.settings(run);
    if (settings.trains_with_norms())
      digests.push_back(training_digest(settings, cache.norms_of(settings)));
  }
  return digests;
}

void Preparation::plan(Scenario scenario, const std::filesystem::path& copies,
                       const Manifest* stored) {
  cache.emplace().use_copies_in(copies, Copies::kOfLostFiles);
  inputs.prepare(scenario, *cache, stored);
  inputs.expand_children(scenario);
  manifest.plan = make_plan(std::move(scenario));
  manifest.trained_with = training_digests(manifest.plan, *cache);
}

void Preparation::prepare_runs() {
  const Plan& plan = manifest.plan;
  runs.clear();
  Estimator estimator(inputs.lexicon());
  for (const Run& run : plan.runs) {
    // Every shard reads all the input, so that each can vouch for the whole when they are merged.
    const Settings& settings = plan.settings(run);
    const Materials& materials = cache->of(settings);
    PreparedRun prepared{run, inputs.stream() != nullptr ? nullptr : &inputs.speech(settings),
                         &materials.norms};
    for (const std::size_t variant : std::vector(run.variants.rbegin(), run.variants.rend())) {
      const Settings& measuring = plan.scenario.variants[variant].settings;
      Recorder recorder(measuring, cache->of(measuring));
      std::erase_if(prepared.recorders, [&](const Recorder& other) {
        return other.key() == recorder.key() && other.key(0) == recorder.key(0);
      });
      prepared.recorders.push_back(std::move(recorder));
    }
    if (!manifest.shard.has(run)) continue;
    prepared.stream = inputs.stream();
    if (prepared.speech != nullptr) {
      prepared.estimate = estimator.estimate(plan, run, *prepared.speech, materials);
    }
    runs.push_back(std::move(prepared));
  }
}

int concurrent_runs(const Plan& plan, const std::vector<PreparedRun>& runs, int threads) {
  if (!plan.scenario.common().own_learners.empty()) return 1;
  double budget = plan.scenario.common().memory_gb * 1e9;
  if (budget == 0) budget = system::available_memory() / 2;
  double largest = 1;
  double shared = 0;
  for (const PreparedRun& prepared : runs) {
    largest = std::max(largest, prepared.estimate.memory_bytes);
    shared = std::max(shared, prepared.estimate.shared_bytes);
  }
  const double most =
      std::min({(budget - shared) / largest, static_cast<double>(runs.size()), 1.0 * threads});
  return std::max(1, static_cast<int>(most));
}

Seconds train_all(const Plan& plan, const std::vector<PreparedRun>& runs, Lexicon& lexicon,
                  const std::filesystem::path& folder, int threads) {
  // The longest first, so that the cores finish together.
  std::vector<const PreparedRun*> queue;
  double total_tokens = 0;
  for (const PreparedRun& prepared : runs) {
    queue.push_back(&prepared);
    total_tokens += prepared.estimate.tokens;
  }
  std::stable_sort(queue.begin(), queue.end(), [](const PreparedRun* a, const PreparedRun* b) {
    return a->estimate.seconds > b->estimate.seconds;
  });
  const int callers = concurrent_runs(plan, runs, threads);
  Pool pool(std::min(threads, 8 * callers), callers);  // more would only wait for the learners

  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> finished = 0;
  std::atomic<std::uint64_t> played = 0;
  std::atomic<bool> failed = false;
  const auto progress = [&](std::uint64_t tokens, int month) {
    if (failed) throw Cancelled();
    const auto done = static_cast<double>(played += tokens);
    log::progress(total_tokens > 0 ? done / total_tokens : -1,
                  runs.size() == 1
                      ? fmt::format("month {}", month)
                      : fmt::format("{} of {} runs done", finished.load(), runs.size()));
  };

  std::mutex mutex;
  Seconds seconds;
  std::exception_ptr failure;
  Observer& observer = log::observer();
  const auto guarded = [&](const auto& task) {
    try {
      if (!failed) task();
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  const auto work = [&] {
    const log::Scope scope(observer);
    guarded([&] {
      for (std::size_t at = 0; !failed && (at = next++) < queue.size(); ++finished) {
        const Seconds spent = train(plan, *queue[at], lexicon, folder, pool, progress);
        const std::lock_guard lock(mutex);
        add_seconds(seconds, spent);
      }
    });
    // The observer may want to stop the others.
    pool.retire([&] {
      if (runs.size() > 1) guarded([&] { progress(0, 0); });
    });
  };
  std::deque<Background> others;
  for (int i = 1; i < callers; ++i) {
    // The threads that there are will do the share of one that cannot be started.
    if (!others.emplace_back(work).has_started()) pool.excuse_caller();
  }
  work();
  others.clear();
  log::end_progress();
  if (failure) std::rethrow_exception(failure);
  return seconds;
}

}  // namespace lexigrow
