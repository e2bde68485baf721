#include "sim/analysis/study.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/log.h"

namespace lexigrow {

Catalogue Study::catalogue() const {
  Catalogue all;
  for (const VariantRuns& own : variants) all.merge(*own.catalogue);
  return all;
}

Study study_of(const std::filesystem::path& folder, const Plan& plan, MaterialsCache& cache) {
  const Scenario& scenario = plan.scenario;
  Study study{scenario.name, scenario.question, scenario.varied, {}};
  for (const Variant& variant : scenario.variants) {
    study.variants.emplace_back(variant, cache.of(variant.settings));
  }
  for (const Run& run : plan.runs) {
    const RunFiles files(folder, plan, run);
    if (!std::filesystem::exists(files.summary())) {
      throw DataError(fmt::format("run {} in {} has not finished; repeat its command with --resume",
                                  run.number, folder.string()));
    }
    if (const auto month = files.unfinished_after()) {
      log::warn(
          fmt::format("run {} in {} began on later speech and did not finish, so the results end "
                      "at month {}; finish it with --resume",
                      run.number, folder.string(), *month));
    }
    for (const std::size_t variant : run.variants)
      study.variants[variant].runs.emplace_back(run.seed, files);
  }
  return study;
}

Study compare(const std::vector<Study>& studies, const std::vector<std::string>& labels,
              bool pools) {
  Study all{
      "comparison", pools ? "What holds across these runs?" : "How do these runs differ?", {}, {}};
  all.is_comparison = true;
  for (std::size_t i = 0; i < studies.size(); ++i) {
    if (pools) all.pooled.push_back(all.variants.size());
    for (VariantRuns own : studies[i].variants) {
      own.variant.name =
          studies[i].variants.size() == 1 ? labels[i] : labels[i] + " " + own.variant.name;
      for (auto& run : own.runs) run.second.is_writable = false;
      all.variants.push_back(std::move(own));
    }
  }
  std::vector<Values> values;
  values.reserve(all.variants.size());
  for (const VariantRuns& own : all.variants) values.push_back(own.variant.settings.values());
  for (const SettingInfo& info : describe_settings()) {
    if (std::any_of(values.begin(), values.end(), [&](const Values& own) {
          return own.at(info.key) != values[0].at(info.key);
        })) {
      all.varied.push_back(info.key);
    }
  }
  return all;
}

}  // namespace lexigrow
