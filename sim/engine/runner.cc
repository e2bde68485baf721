#include "sim/engine/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "sim/engine/job_run.h"
#include "sim/engine/preflight.h"
#include "sim/output/log.h"
#include "sim/output/system.h"

namespace lexigrow {
namespace {

/// Unwinds a job because another has failed.
struct Cancelled : std::exception {};

}  // namespace

int Job::first_month() const {
  return stream ? stream->rows.first_month()
                : static_cast<int>(speech->own.transcripts.front()->session.age);
}

std::vector<Job> prepare_jobs(const Plan& plan, Shard shard, Inputs& inputs, Yardsticks& yardsticks,
                              bool goes_on) {
  std::vector<Job> jobs;
  Estimator estimator(inputs.lexicon());
  for (const Run& run : plan.runs) {
    // Every shard reads all the input, so that each can vouch for the whole when they are merged.
    const Settings& settings = plan.settings(run);
    const Yardstick& yardstick = yardsticks.of(settings);
    Job job{run, inputs.stream() != nullptr ? nullptr : &inputs.speech(settings), &yardstick.norms};
    for (const std::size_t variant : std::vector(run.variants.rbegin(), run.variants.rend())) {
      const Settings& own = plan.scenario.variants[variant].settings;
      Observer observer(own, yardsticks.of(own));
      std::erase_if(job.observers, [&](const Observer& other) {
        return other.key() == observer.key() && other.key(0) == observer.key(0);
      });
      job.observers.push_back(std::move(observer));
    }
    if (!shard.has(run)) continue;
    job.stream = inputs.stream();
    if (job.speech != nullptr) {
      if (!goes_on)
        check_experiment(plan.scenario.variants[run.variants.front()], run.seed, *job.speech,
                         yardstick.norms, inputs.lexicon());
      job.estimate = estimator.estimate(plan, run, *job.speech, yardstick.spellings.size());
    }
    jobs.push_back(std::move(job));
  }
  return jobs;
}

int concurrent_jobs(const Plan& plan, const std::vector<Job>& jobs, int threads) {
  double budget = plan.scenario.common().memory_gb * 1e9;
  if (budget == 0) budget = system::available_memory() / 2;
  double largest = 1;
  for (const Job& job : jobs) largest = std::max(largest, job.estimate.memory_bytes);
  const double most = std::min({budget / largest, static_cast<double>(jobs.size()), 1.0 * threads});
  return std::max(1, static_cast<int>(most));
}

Seconds run_jobs(const Plan& plan, const std::vector<Job>& jobs, Lexicon& lexicon,
                 const std::filesystem::path& folder, int threads) {
  // The longest first, so that the cores finish together.
  std::vector<const Job*> queue;
  double total_tokens = 0;
  for (const Job& job : jobs) {
    queue.push_back(&job);
    total_tokens += job.estimate.tokens;
  }
  std::stable_sort(queue.begin(), queue.end(), [](const Job* a, const Job* b) {
    return a->estimate.seconds > b->estimate.seconds;
  });
  const int callers = concurrent_jobs(plan, jobs, threads);
  Pool pool(std::min(threads, 8 * callers), callers);  // more would only wait for the learners

  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> finished = 0;
  std::atomic<std::uint64_t> played = 0;
  std::atomic<bool> failed = false;
  const auto progress = [&](std::uint64_t tokens, int month) {
    if (failed) throw Cancelled();
    const auto done = static_cast<double>(played += tokens);
    log::progress(total_tokens > 0 ? done / total_tokens : -1,
                  jobs.size() == 1
                      ? fmt::format("month {}", month)
                      : fmt::format("{} of {} runs done", finished.load(), jobs.size()));
  };

  std::mutex mutex;
  Seconds seconds;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (std::size_t at = 0; !failed && (at = next++) < queue.size(); ++finished) {
        const Seconds spent = run_job(plan, *queue[at], lexicon, folder, pool, progress);
        const std::lock_guard lock(mutex);
        add_seconds(seconds, spent);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
    pool.retire();
  };
  {
    std::vector<std::jthread> others;
    for (int i = 1; i < callers; ++i) {
      try {
        others.emplace_back(work);
      } catch (const std::system_error&) {  // the threads that there are will do its share
        pool.excuse_caller();
      }
    }
    work();
  }
  log::end_progress();
  if (failure) std::rethrow_exception(failure);
  return seconds;
}

}  // namespace lexigrow
