#include "sim/engine/runner.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>

#include "base/log.h"
#include "base/system.h"
#include "base/threads.h"
#include "sim/engine/shared_past.h"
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

std::string PreparedRun::verbs(const Plan& plan) const {
  if (plan.settings(run).learner.verb_window == 0) return {};
  return fmt::format("{}", fmt::join(norms->words_of("verbs"), " "));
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
    runs.push_back(std::move(prepared));
  }
  find_shared_pasts(plan, runs);
  Estimator estimator(inputs.lexicon());
  for (PreparedRun& prepared : runs) {
    if (prepared.speech == nullptr) continue;
    prepared.estimate =
        estimator.estimate(plan, prepared.run, *prepared.speech,
                           cache->of(plan.settings(prepared.run)), prepared.past.month);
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

namespace {

/// Trains runs on several threads, and keeps the first failure.
class Scheduler {
 public:
  Scheduler(const Plan& plan, const std::vector<PreparedRun>& runs, Lexicon& lexicon,
            const std::filesystem::path& folder)
      : runs_(runs), store_(plan, plan.runs.size() > 1), shared_{plan, lexicon, folder, store_} {
    for (const PreparedRun& prepared : runs) total_tokens_ += prepared.estimate.tokens;
  }

  /// Returns once all of the `queue` have finished. Throws the first failure.
  void train_each(const std::vector<const PreparedRun*>& queue, int callers, int threads) {
    callers = std::min(callers, static_cast<int>(queue.size()));
    if (callers == 0) return;
    Pool pool(std::min(threads, 8 * callers), callers);  // more would only wait for the learners
    std::atomic<std::size_t> next = 0;
    Observer& observer = log::observer();
    const auto work = [&] {
      const log::Scope scope(observer);
      guarded([&] {
        for (std::size_t at = 0; !failed_ && (at = next++) < queue.size();)
          train_one(*queue[at], pool);
      });
      // The observer may want to stop the others.
      pool.retire([&] {
        if (runs_.size() > 1) guarded([&] { progress(0, 0); });
      });
    };
    std::deque<Background> others;
    for (int i = 1; i < callers; ++i) {
      // The threads that there are will do the share of one that cannot be started.
      if (!others.emplace_back(work).has_started()) pool.excuse_caller();
    }
    work();
    others.clear();
    if (!failure_) return;
    log::end_progress();
    std::rethrow_exception(failure_);
  }

  Seconds seconds;

 private:
  void train_one(const PreparedRun& prepared, Pool& pool) {
    std::unique_lock lock(mutex_);
    // To wait for the other run would leave a core idle, so a past is used only if it is there.
    const bool has_past = !prepared.resume && finished_.contains(prepared.past.run);
    lock.unlock();
    const Seconds spent =
        train(shared_, prepared, has_past, pool, std::bind_front(&Scheduler::progress, this));
    lock.lock();
    add_seconds(seconds, spent);
    finished_.insert(&prepared);
    ++done_;
  }

  void progress(std::uint64_t tokens, int month) {
    if (failed_) throw Cancelled();
    const auto played = static_cast<double>(played_ += tokens);
    log::progress(total_tokens_ > 0 ? played / total_tokens_ : -1,
                  runs_.size() == 1
                      ? fmt::format("month {}", month)
                      : fmt::format("{} of {} runs done", done_.load(), runs_.size()));
  }

  void guarded(const std::function<void()>& task) {
    try {
      if (!failed_) task();
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  const std::vector<PreparedRun>& runs_;
  CheckpointStore store_;
  Workplace shared_;
  double total_tokens_ = 0;
  std::atomic<std::uint64_t> played_ = 0;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::set<const PreparedRun*> finished_;
};

}  // namespace

Seconds train_all(const Plan& plan, const std::vector<PreparedRun>& runs, Lexicon& lexicon,
                  const std::filesystem::path& folder, int threads) {
  std::vector<const PreparedRun*> queue;
  std::vector<const PreparedRun*> repeats;
  for (const PreparedRun& prepared : runs)
    (prepared.past.month == Past::kWhole ? repeats : queue).push_back(&prepared);
  // Those that lend their past come first. Then the longest, so that the cores finish together.
  const auto priority = [](const PreparedRun* one) {
    return std::pair(!one->lent.empty(), one->estimate.seconds);
  };
  std::stable_sort(queue.begin(), queue.end(),
                   [&](auto* a, auto* b) { return priority(a) > priority(b); });
  Scheduler scheduler(plan, runs, lexicon, folder);
  const int callers = concurrent_runs(plan, runs, threads);
  scheduler.train_each(queue, callers, threads);
  scheduler.train_each(repeats, callers, threads);
  log::end_progress();
  for (const PreparedRun& prepared : runs) {
    for (const int month : prepared.lent)
      std::filesystem::remove(RunFiles(folder, plan, prepared.run).resume_point(month));
  }
  return scheduler.seconds;
}

}  // namespace lexigrow
