#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/escape.h"
#include "base/text_table.h"
#include "io/output_file.h"
#include "sim/cli/commands.h"
#include "sim/cli/console.h"
#include "sim/cli/interruption.h"

namespace lexigrow {
namespace {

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

void print_forecast(const Forecast& forecast, int threads) {
  const auto& [plan, runs, at_once, is_known, memory, disk] = forecast;
  if (!is_known) {
    return write_file("-",
                      "The stream is sound. Its time, memory and disk cannot be known beforehand; "
                      "for an estimate, give it as a file. Nothing was written.\n");
  }
  TextTable table{
      "",
      {"run", "seed", "variants", "pairs (millions)", "core seconds", "memory (MB)", "disk (MB)"}};
  double seconds = 0;
  for (const auto& [run, estimate] : runs) {
    std::vector<std::string> names;
    for (const std::size_t variant : run.variants)
      names.push_back(plan.scenario.variants[variant].name);
    table.rows.push_back({count_cell(run.number),
                          count_cell(run.seed),
                          fmt::format("{}", fmt::join(names, "; ")),
                          {estimate.pairs / 1e6, 1},
                          {estimate.seconds, 1},
                          {estimate.memory_bytes / 1e6, 0},
                          {estimate.disk_bytes / 1e6, 0}});
    seconds += estimate.seconds;
  }
  const bool online = plan.scenario.common().learner.mode == LearnerConfig::Mode::kOnline;
  const int busy = std::min(threads, online ? 3 * at_once : at_once);
  write_file("-", fmt::format("{}\n{} runs, {} at a time: roughly {} on {} threads, with {} MB of "
                              "memory and {} MB of disk. Nothing was written.\n",
                              table.render(), runs.size(), at_once, duration_text(seconds / busy),
                              threads, with_commas(memory / 1e6), with_commas(disk / 1e6)));
}

}  // namespace

void run_command(const Arguments& arguments) {
  const RunOptions options{arguments.target,  arguments.overrides(),
                           arguments.out,     parse_shard(arguments.shard),
                           arguments.threads, arguments.overwrite};
  Interruption interruption("interrupted before anything was written");
  if (arguments.dry_run)
    return print_forecast(forecast(options, arguments.resume, console()), arguments.threads);
  console().on_training = [&] {
    interruption.set_farewell("interrupted; to go on from the last checkpoint: " +
                              resume_command(arguments));
  };
  write_file("-", (arguments.resume ? resume : run)(options, console()).summary);
}

void report_command(const Arguments& arguments) {
  const ReportOptions options{arguments.folders, arguments.overrides(), arguments.out,
                              arguments.threads, arguments.overwrite};
  write_file("-", report(options, console()).summary);
}

}  // namespace lexigrow
