#include "sim/cli/results_folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/stopwatch.h"
#include "replay/byte_source.h"
#include "replay/error.h"
#include "sim/output/escape.h"
#include "sim/output/log.h"
#include "sim/output/output_file.h"
#include "sim/report/headline.h"
#include "sim/report/report.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

std::string matches_digest(const fs::path& folder) {
  const fs::path path = folder / "matches.csv";
  return digest_of(read_all(open_plain(path), path));
}

std::string closing_text(const Study& study, const Results& results, const fs::path& folder,
                         bool has_snapshots) {
  constexpr std::size_t kMostRows = 40;
  const SummaryView view(results.summary, 0);
  TextTable table = study.arms.size() > 1 ? variants_table(study, results)
                                          : view.table(view.last_month(), view.main_classes());
  if (table.rows.size() > kMostRows) {
    table.rows.resize(kMostRows);
    table.title += fmt::format("; the first {} variants", kMostRows);
  }
  TextTable files{"Results are in " + folder.string(),
                  {},
                  {{(folder / "report.html").string(), "open it in a browser"},
                   {(folder / "correlations.csv").string(),
                    "every month, class and measure; the other tables are beside it"}}};
  if (has_snapshots) {
    files.rows.push_back(
        {(folder / "snapshots").string(), "see " + for_shell({"lexigrow", "inspect", folder})});
  }
  return fmt::format("\n{}{}\n{}", table.render(),
                     results.synthetic ? fmt::format("\n{}\n", kSyntheticNotice) : "",
                     files.render());
}

}  // namespace

void require_unused(const fs::path& folder, const char* remedy) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw DataError(folder.string() + " is a file; --out takes a folder");
  }
  if (has_manifest(folder))
    throw DataError(fmt::format("{} already holds a run; {}", folder.string(), remedy));
  if (const std::string name = first_collision(folder); !name.empty()) {
    throw DataError(
        fmt::format("{} is in the way of the results; move it, choose another --out, or replace it "
                    "with --overwrite",
                    (folder / name).string()));
  }
}

void clear_results(const fs::path& folder) { remove_run(folder, listed_figures(folder)); }

void protect_edited_matches(const fs::path& folder, const Manifest& stored,
                            const Settings& settings) {
  const fs::path path = folder / "matches.csv";
  std::error_code absent;
  if (stored.matches_digest.empty() || !fs::exists(path) ||
      matches_digest(folder) == stored.matches_digest ||
      fs::equivalent(path, settings.norms.matches, absent)) {
    return;
  }
  throw DataError(fmt::format(
      "{0} has been edited, and would be rewritten; use the edits with --set norms.matches={0}, "
      "or move the file away",
      path.string()));
}

void note_norms(Manifest& manifest, Yardsticks& yardsticks) {
  std::erase_if(manifest.inputs,
                [](const auto& entry) { return entry.first.starts_with("norms: "); });
  for (const Variant& variant : manifest.plan.scenario.variants) {
    const Yardstick& yardstick = yardsticks.of(variant.settings);
    const auto& paths = variant.settings.norms.paths;
    if (!paths.empty())
      manifest.inputs.emplace(fmt::format("norms: {}", fmt::join(paths, ", ")), yardstick.digest);
  }
}

void publish(const Study& study, Manifest manifest, const fs::path& folder, int threads) {
  manifest.finished = false;
  manifest.matches_digest.clear();
  write_manifest(folder, manifest);

  Results results;
  {
    const Stopwatch watch(manifest.seconds["tables"] = 0);
    results = analyse(study, folder, threads);
    const std::vector<std::string> before =
        std::exchange(manifest.figures, write_report(study, results, folder));
    for (const std::string& name : before) {
      if (!is_listed(manifest.figures, name))
        fs::remove(folder / "figures" / fs::path(name).filename());
    }
  }
  manifest.synthetic = results.synthetic;
  manifest.matches_digest = matches_digest(folder);
  manifest.finished = true;
  write_manifest(folder, manifest);

  for (const std::string& warning : results.warnings) log::warn(warning);
  write_file("-", closing_text(study, results, folder, manifest.compared.empty()));
}

}  // namespace lexigrow
