#include "sim/cli/publish.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/stopwatch.h"
#include "sim/output/escape.h"
#include "sim/output/log.h"
#include "sim/output/output_file.h"
#include "sim/report/details.h"
#include "sim/report/headline.h"
#include "sim/report/report.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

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
  const std::string items =
      results.list->has_norms() ? items_table(*results.list).title + ".\n" : "";
  return fmt::format(
      "\n{}\n{}\n{}{}\n{}", table.render(), for_terminal(share_left_out(results.trial.summary)),
      items, results.synthetic ? fmt::format("\n{}\n", kSyntheticNotice) : "", files.render());
}

}  // namespace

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

void publish(const Study& study, Manifest manifest, ResultsFolder& folder, int threads) {
  Results results;
  {
    const Stopwatch watch(manifest.seconds["tables"] = 0);
    results = analyse(study, folder.staging(), threads);
    write_report(study, results, folder.staging());
  }
  manifest.synthetic = results.synthetic;
  folder.commit(manifest);

  for (const std::string& warning : results.warnings) log::warn(warning);
  write_file("-", closing_text(study, results, folder.path(), manifest.compared.empty()));
}

}  // namespace lexigrow
