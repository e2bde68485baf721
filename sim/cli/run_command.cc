#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/simd/targets.h"
#include "replay/error.h"
#include "sim/cli/interruption.h"
#include "sim/cli/publish.h"
#include "sim/cli/resuming.h"
#include "sim/engine/job_run.h"
#include "sim/engine/runner.h"
#include "sim/output/escape.h"
#include "sim/output/log.h"
#include "sim/output/output_file.h"
#include "sim/output/text_table.h"
#include "sim/scenario/usage_error.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

Shard parse_shard(const std::string& text) {
  if (text.empty()) return {};
  const auto parts = split(text, '/');
  const double index = parse_number(parts.front()).value_or(0);
  const double count = parse_number(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > kMostRuns ||
      index != std::floor(index) || count != std::floor(count)) {
    throw UsageError("--shard takes I/N with I from 1 to N, such as 2/8, not " + text);
  }
  return {static_cast<int>(index), static_cast<int>(count)};
}

std::string resume_command(const Arguments& arguments) {
  std::vector<std::string> words = arguments.words_typed;
  std::erase(words, "--overwrite");
  if (!arguments.resume) words.emplace_back("--resume");
  return for_shell(words);
}

std::string duration_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::max(1.0, seconds));
  return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

void print_estimates(const Plan& plan, const std::vector<Job>& jobs, int threads) {
  TextTable table{
      "",
      {"run", "seed", "variants", "pairs (millions)", "core seconds", "memory (MB)", "disk (MB)"}};
  double seconds = 0;
  double disk = 0;
  for (const Job& job : jobs) {
    std::vector<std::string> names;
    for (const std::size_t variant : job.run.variants)
      names.push_back(plan.scenario.variants[variant].name);
    const Estimate& estimate = job.estimate;
    table.rows.push_back({count_cell(job.run.number),
                          count_cell(job.run.seed),
                          fmt::format("{}", fmt::join(names, "; ")),
                          {estimate.pairs / 1e6, 1},
                          {estimate.seconds, 1},
                          {estimate.memory_bytes / 1e6, 0},
                          {estimate.disk_bytes / 1e6, 0}});
    seconds += estimate.seconds;
    disk += estimate.disk_bytes;
  }
  const int at_once = concurrent_jobs(plan, jobs, threads);
  const bool online = plan.scenario.common().mode == Settings::Mode::kOnline;
  const int busy = std::min(threads, online ? 3 * at_once : at_once);
  write_file("-", fmt::format("{}\n{} runs, {} at a time: roughly {} on {} threads, and {} MB of "
                              "disk. Nothing was written.\n",
                              table.render(), jobs.size(), at_once, duration_text(seconds / busy),
                              threads, with_commas(disk / 1e6)));
}

/// One `run` command, from its checks to its results.
class Launch {
 public:
  explicit Launch(const Arguments& arguments)
      : arguments_(arguments),
        asked_(load_scenario(arguments.target, arguments.overrides())),
        folder_(arguments.out.empty() ? "out" : arguments.out, arguments.dry_run),
        inputs_(arguments.threads, true) {
    manifest_.version = lexigrow_version();
    manifest_.instruction_set = simd::current_target();
    manifest_.shard = parse_shard(arguments.shard);
  }

  /// Reads and checks all that can be, and writes nothing, so that a mistake costs nothing.
  void prepare() {
    if (arguments_.resume && (folder_.holds_run() || has_manifest(folder_.replacement())))
      return choose_run_to_resume();
    intent_ = arguments_.overwrite ? Intent::kReplace : Intent::kCreate;
    asked_.check();
    // An estimate is often wanted before --out has been thought about.
    if (!arguments_.dry_run || !arguments_.out.empty() || arguments_.overwrite)
      folder_.check(intent_, asked_, {arguments_.target});
    plan(asked_);
    jobs_ = prepare_jobs(manifest_.plan, manifest_.shard, inputs_, *yardsticks_, false);
    for (const Job& job : jobs_) manifest_.first_months.push_back(job.first_month());
    if (arguments_.resume) require_beginning();
  }

  void estimate() {
    for (const Job& job : jobs_) {
      if (job.stream != nullptr)
        job.stream->rows.play([](const Session&, bool, std::span<const TokenId>) {});
    }
    print_estimates(manifest_.plan, jobs_, arguments_.threads);
  }

  void run() {
    const Plan& plan = manifest_.plan;
    const fs::path place = folder_.begin(manifest_.plan.scenario);
    describe_inputs();
    // A resumed run's manifest stands until its input has proved to be the same.
    const bool is_new = intent_ == Intent::kCreate || intent_ == Intent::kReplace;
    if (is_new) {
      folder_.announce(manifest_);
      yardsticks_->store_copies(place);
    }
    log::info(fmt::format("{}: {} of {} runs on {} threads ({})", plan.scenario.name, jobs_.size(),
                          plan.runs.size(), arguments_.threads, manifest_.instruction_set));
    try {
      add_seconds(manifest_.seconds,
                  run_jobs(plan, jobs_, inputs_.lexicon(), place, arguments_.threads));
    } catch (const WriteError&) {
      throw;
    } catch (const std::runtime_error&) {
      if (is_new) folder_.abandon();
      throw;
    }
    if (inputs_.stream() != nullptr && !jobs_.empty()) {
      const fs::path last = RunFiles(place, plan, jobs_.front().run).snapshots().rbegin()->second;
      manifest_.inputs["corpus: -"] = digest_of(
          fmt::format("{}", fmt::join(read_snapshot(last, Detail::kWords).heard.digests, " ")));
    }
    if (manifest_.shard.count == 1) {
      const Study study = study_of(place, plan, *yardsticks_);
      yardsticks_->store_copies(folder_.staging());
      return publish(study, manifest_, folder_, arguments_.threads);
    }
    yardsticks_->store_copies(folder_.staging());
    folder_.commit(manifest_);
    write_file("-",
               fmt::format("Shard {}/{} is in {}. Merge all the shards with lexigrow report.\n",
                           manifest_.shard.index, manifest_.shard.count,
                           for_terminal(folder_.path().string())));
  }

 private:
  using Intent = ResultsFolder::Intent;

  void plan(Scenario scenario, const fs::path& copies = {}, const Manifest* stored = nullptr) {
    yardsticks_.emplace().use_copies_in(copies, false);
    manifest_.joins = inputs_.prepare(scenario, *yardsticks_, stored);
    inputs_.expand_children(scenario);
    manifest_.plan = make_plan(std::move(scenario));
    manifest_.trained_with = trained_with(manifest_.plan, *yardsticks_);
  }

  /// An interrupted --overwrite leaves two runs in a folder. The newer comes first.
  void choose_run_to_resume() {
    for (const Intent intent : {Intent::kFinishReplacement, Intent::kUpdate}) {
      const fs::path place = intent == Intent::kUpdate ? folder_.path() : folder_.replacement();
      if (intent == Intent::kFinishReplacement && !has_manifest(place)) continue;
      try {
        resume(place);
      } catch (const std::runtime_error& refusal) {
        if (intent == Intent::kUpdate) throw;
        log::info(fmt::format("this is not the interrupted --overwrite in {} ({})", place.string(),
                              refusal.what()));
        continue;
      }
      intent_ = intent;
      return folder_.check(intent, manifest_.plan.scenario, {arguments_.target});
    }
  }

  /// Throws if the command is not for the run in `place`.
  void resume(const fs::path& place) {
    const auto require_no = [&](const std::string& difference) {
      if (difference.empty()) return;
      throw UsageError(fmt::format(
          "cannot resume the run in {}: {}. Use its settings, or start a new run in another folder",
          folder_.path().string(), difference));
    };
    Scenario scenario = asked_;
    std::optional<Manifest> stored;
    Values kept;
    if (has_manifest(place)) {
      stored = read_manifest(place);
      stored->trained_with = trained_with(*stored, place);
      kept = inherit_settings(scenario, stored->plan.scenario, arguments_.overrides());
    }
    scenario.check();
    plan(scenario, place, stored ? &*stored : nullptr);
    require_no(stored ? run_difference(*stored, manifest_)
                      : snapshot_difference(place, manifest_.plan));
    jobs_ = prepare_jobs(manifest_.plan, manifest_.shard, inputs_, *yardsticks_, true);
    manifest_.first_months = stored ? stored->first_months : std::vector<int>();
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      check_resumed_input(manifest_.plan, jobs_[i], inputs_.lexicon(), place,
                          i < manifest_.first_months.size() ? manifest_.first_months[i] : -1);
    }
    if (!stored) return;
    for (const auto& [key, value] : kept) log::info(fmt::format("the run keeps {}={}", key, value));
    const std::string change =
        first_difference(stored->plan.scenario.common(), manifest_.plan.scenario.common(),
                         Stage::kScoring, {"corpus.paths", "corpus.ages"});
    if (!change.empty()) log::warn("from now on, " + change);
    if (stored->arithmetic() != manifest_.arithmetic()) {
      log::warn(
          fmt::format("the run began with {}; its last digits may differ from an unbroken run's",
                      stored->arithmetic()));
    }
    manifest_.inputs = stored->inputs;
    manifest_.seconds = stored->seconds;
  }

  /// A script may always say --resume, so that starts a run where there is none. But speech that
  /// starts late is more likely the rest of a run whose folder was mistyped.
  void require_beginning() const {
    constexpr int kFirstYear = 12;
    const std::string absent = folder_.path().string() + " holds no run to resume";
    for (const Job& job : jobs_) {
      if (job.first_month() < kFirstYear &&
          manifest_.plan.settings(job.run).selection.ages.front() == 0)
        continue;
      throw UsageError(
          fmt::format("{}, and this speech starts at month {}. Check --out, or leave out --resume "
                      "to start a new learner there",
                      absent, job.first_month()));
    }
    log::warn(absent + ", so a new one starts");
  }

  void describe_inputs() {
    for (const auto& [paths, digest] : inputs_.digests())
      manifest_.inputs["corpus: " + paths] = digest;
    note_norms(manifest_, *yardsticks_);
    manifest_.synthetic = manifest_.plan.scenario.common().synthetic.tokens > 0;
    add_seconds(manifest_.seconds, {{"read", inputs_.seconds()},
                                    {"skipgram", 0},
                                    {"counts", 0},
                                    {"svd", 0},
                                    {"density", 0},
                                    {"write", 0}});
  }

  const Arguments& arguments_;
  Scenario asked_;
  ResultsFolder folder_;
  Inputs inputs_;
  std::optional<Yardsticks> yardsticks_;
  Intent intent_ = Intent::kCreate;
  Manifest manifest_;
  std::vector<Job> jobs_;
};

}  // namespace

void run_command(const Arguments& arguments) {
  Interruption interruption("interrupted before anything was written");
  Launch launch(arguments);
  launch.prepare();
  if (arguments.dry_run) return launch.estimate();
  interruption.set_farewell("interrupted; to go on from the last checkpoint: " +
                            resume_command(arguments));
  launch.run();
}

}  // namespace lexigrow
