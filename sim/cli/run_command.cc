#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/simd/targets.h"
#include "replay/error.h"
#include "sim/cli/interruption.h"
#include "sim/cli/results_folder.h"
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

/// A resumed run need not be told its input again, and later ages add to the earlier ones.
void inherit_input(Scenario& scenario, const Plan& stored) {
  const Settings& before = stored.scenario.common();
  for (Variant& variant : scenario.variants) {
    Settings& now = variant.settings;
    if (now.corpus.paths.empty() && now.synthetic.tokens == 0) {
      now.corpus.paths = before.corpus.paths;
      now.synthetic.tokens = before.synthetic.tokens;
    }
    if (now.norms.paths.empty()) now.norms.paths = before.norms.paths;
    if (!is_listed(scenario.varied, "corpus.ages")) {
      now.selection.ages.front() =
          std::min(now.selection.ages.front(), before.selection.ages.front());
    }
  }
}

/// The speech itself is compared as it is replayed, so its paths and range may change.
void require_same_run(const Manifest& stored, const Manifest& now, const fs::path& folder) {
  std::string difference = first_difference(stored.plan, now.plan, Stage::kLearning,
                                            {"corpus.paths", "corpus.ages", "intervention.add"});
  if (stored.shard != now.shard)
    difference =
        fmt::format("the folder holds shard {}/{}", stored.shard.index, stored.shard.count);
  if (!difference.empty()) {
    throw UsageError(fmt::format(
        "cannot resume the run in {}: {}. Use its settings, or start a new run in another folder",
        folder.string(), difference));
  }
  if (stored.instruction_set != now.instruction_set || stored.version != now.version) {
    log::warn(fmt::format(
        "the run began with version {} on {}; its last digits may differ from an unbroken run's",
        stored.version, stored.instruction_set));
  }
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

}  // namespace

void run_command(const Arguments& arguments) {
  const fs::path folder = arguments.out.empty() ? "out" : arguments.out;
  Scenario scenario = load_scenario(arguments.target, arguments.overrides());
  Manifest manifest;
  manifest.version = lexigrow_version();
  manifest.shard = parse_shard(arguments.shard);
  std::optional<Manifest> stored;
  if (arguments.resume && has_manifest(folder))
    inherit_input(scenario, stored.emplace(read_manifest(folder)).plan);
  for (const Variant& variant : scenario.variants) variant.settings.check();
  const auto check_folder = [&] {
    if (stored) return protect_edited_matches(folder, *stored, scenario.common());
    if (arguments.overwrite || arguments.dry_run) return;
    require_unused(
        folder,
        "go on with it using --resume, replace it using --overwrite, or choose another --out");
  };
  check_folder();

  const std::string resuming =
      "interrupted; to go on from the last checkpoint: " + resume_command(arguments);
  // All input is read before the folder is touched, so that a mistake in it costs nothing.
  Interruption interruption(arguments.overwrite ? "interrupted before anything was replaced"
                                                : resuming);
  Yardsticks yardsticks;
  for (const Variant& variant : scenario.variants) yardsticks.of(variant.settings);
  Inputs inputs(arguments.threads);
  inputs.expand_children(scenario);
  const Plan& plan = manifest.plan = make_plan(scenario);
  manifest.instruction_set = simd::current_target();
  if (stored) require_same_run(*stored, manifest, folder);
  const std::vector<Job> jobs = prepare_jobs(plan, manifest.shard, inputs, yardsticks);
  if (arguments.dry_run) return print_estimates(plan, jobs, arguments.threads);

  const FolderLock lock(folder);
  check_folder();
  if (arguments.overwrite) clear_results(folder);
  remove_partial_files(folder);
  interruption.set_farewell(resuming);
  if (stored) {
    manifest.inputs = stored->inputs;
    manifest.seconds = stored->seconds;
    manifest.figures = stored->figures;
  }
  for (const auto& [paths, digest] : inputs.digests()) manifest.inputs["corpus: " + paths] = digest;
  note_norms(manifest, yardsticks);
  manifest.synthetic = plan.scenario.common().synthetic.tokens > 0;
  add_seconds(manifest.seconds, {{"read", inputs.seconds()},
                                 {"skipgram", 0},
                                 {"counts", 0},
                                 {"svd", 0},
                                 {"density", 0},
                                 {"write", 0}});
  // A resumed run's manifest stands until its input has proved to be the same.
  if (!stored) write_manifest(folder, manifest);
  yardsticks.store_copies(folder);

  log::info(fmt::format("{}: {} of {} runs on {} threads ({})", plan.scenario.name, jobs.size(),
                        plan.runs.size(), arguments.threads, manifest.instruction_set));
  add_seconds(manifest.seconds, run_jobs(plan, jobs, inputs.lexicon(), folder, arguments.threads));
  if (is_stream(plan) && !jobs.empty()) {
    const fs::path last = RunFiles(folder, plan, jobs.front().run).snapshots().rbegin()->second;
    manifest.inputs["corpus: -"] = digest_of(
        fmt::format("{}", fmt::join(read_snapshot(last, Detail::kWords).heard.digests, " ")));
  }
  if (manifest.shard.count == 1)
    return publish(study_of(folder, plan, yardsticks), manifest, folder, arguments.threads);
  manifest.finished = true;
  write_manifest(folder, manifest);
  write_file(
      "-", fmt::format("Shard {}/{} is in {}. Merge all the shards with lexigrow report.\n",
                       manifest.shard.index, manifest.shard.count, for_terminal(folder.string())));
}

}  // namespace lexigrow
