#include "sim/analysis/study.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/error.h"
#include "sim/output/log.h"

namespace lexigrow {

Study study_of(const std::filesystem::path& folder, const Plan& plan, Yardsticks& yardsticks) {
  const Scenario& scenario = plan.scenario;
  Study study{scenario.name, scenario.question, scenario.varied, {}};
  for (const Variant& variant : scenario.variants) {
    study.arms.push_back({variant, &yardsticks.of(variant.settings),
                          settings_key(variant.settings, {"norms.", "corpus.", "synthetic."})});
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
      study.arms[variant].runs.emplace_back(run.seed, files);
  }
  return study;
}

Study compare(const std::vector<Study>& studies, const std::vector<std::string>& labels) {
  Study all{"comparison", "How do these runs differ?", {}, {}};
  for (std::size_t i = 0; i < studies.size(); ++i) {
    for (Arm arm : studies[i].arms) {
      arm.variant.name =
          studies[i].arms.size() == 1 ? labels[i] : labels[i] + " " + arm.variant.name;
      for (auto& run : arm.runs) run.second.is_writable = false;
      all.arms.push_back(std::move(arm));
    }
  }
  std::vector<Values> values;
  values.reserve(all.arms.size());
  for (const Arm& arm : all.arms) values.push_back(arm.variant.settings.values());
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
