#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/scenario/scenario.h"

namespace lexigrow {

/// One learner's pass over its input. It serves every variant that would train it alike.
struct Run {
  int number = 1;
  int seed = 1;
  std::vector<std::size_t> variants;  ///< indices into the scenario's

  bool operator==(const Run&) const = default;
};

/// A scenario with the runs that it needs.
struct Plan {
  Scenario scenario;
  std::vector<Run> runs;

  [[nodiscard]] const Settings& settings(const Run& run) const {
    return scenario.variants[run.variants.front()].settings;
  }
  /// One per seed, in their order.
  [[nodiscard]] std::vector<Run> runs_of(std::size_t variant) const;
  [[nodiscard]] bool keeps_all_snapshots() const;
};

/// Throws UsageError if the scenario is too large.
Plan make_plan(Scenario scenario);

/// The first setting of `stages` in which two variants or plans differ, in words;
/// empty if there is none. Keys in `ignored` are passed over.
std::string first_difference(const Settings& before, const Settings& now, Stages stages,
                             const std::vector<std::string>& ignored);
std::string first_difference(const Plan& before, const Plan& now, Stages stages,
                             const std::vector<std::string>& ignored);

}  // namespace lexigrow
