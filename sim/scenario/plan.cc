#include "sim/scenario/plan.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/error.h"

namespace lexigrow {

std::vector<Run> Plan::runs_of(std::size_t variant) const {
  std::vector<Run> serving;
  std::copy_if(runs.begin(), runs.end(), std::back_inserter(serving), [&](const Run& run) {
    return std::find(run.variants.begin(), run.variants.end(), variant) != run.variants.end();
  });
  return serving;
}

bool Plan::keeps_all_snapshots() const {
  const Settings::Keep keep = scenario.common().keep;
  return keep == Settings::Keep::kAll ||
         (keep == Settings::Keep::kAuto && runs.size() == 1 && scenario.variants.size() == 1);
}

Plan make_plan(Scenario scenario) {
  std::vector<std::vector<std::size_t>> groups;
  std::map<Values, std::size_t> group_of;
  for (std::size_t i = 0; i < scenario.variants.size(); ++i) {
    const Values training = scenario.variants[i].settings.effective(kTrainingStages);
    const auto [group, is_new] = group_of.try_emplace(training, groups.size());
    if (is_new) groups.emplace_back();
    groups[group->second].push_back(i);
  }
  Plan plan{std::move(scenario), {}};
  for (const auto& group : groups) {
    for (const int seed : plan.scenario.common().seeds) {
      plan.runs.push_back({static_cast<int>(plan.runs.size()) + 1, seed, group});
    }
  }
  if (plan.runs.size() > kMostRuns) {
    throw UsageError(
        fmt::format("the scenario has {} runs, and the limit is {}", plan.runs.size(), kMostRuns));
  }
  return plan;
}

std::string first_difference(const Settings& before, const Settings& now, Stages stages,
                             const std::vector<std::string>& ignored) {
  Values old_values = before.effective(stages);
  for (const auto& [key, value] : now.effective(stages)) {
    if (!old_values.contains(key) || old_values[key] == value || is_listed(ignored, key)) continue;
    return fmt::format("{} is {}, not {}", key, value, old_values[key]);
  }
  return {};
}

std::string first_difference(const Plan& before, const Plan& now, Stages stages,
                             const std::vector<std::string>& ignored) {
  const std::vector<Variant>& old_variants = before.scenario.variants;
  const std::vector<Variant>& variants = now.scenario.variants;
  if (before.scenario.common().seeds != now.scenario.common().seeds) {
    return fmt::format("seeds is [{}], not [{}]", fmt::join(now.scenario.common().seeds, ","),
                       fmt::join(before.scenario.common().seeds, ","));
  }
  if (old_variants.size() != variants.size()) {
    return fmt::format("it has {} variants, not {}", variants.size(), old_variants.size());
  }
  for (std::size_t i = 0; i < variants.size(); ++i) {
    std::string difference =
        first_difference(old_variants[i].settings, variants[i].settings, stages, ignored);
    if (!difference.empty()) return difference;
    if (old_variants[i].name != variants[i].name) {
      return fmt::format("a variant is named {}, not {}", variants[i].name, old_variants[i].name);
    }
  }
  return before.runs == now.runs ? "" : "its variants share their learners differently";
}

}  // namespace lexigrow
