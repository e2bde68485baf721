#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "sim/analysis/contrasts.h"
#include "sim/analysis/growth.h"
#include "sim/analysis/prediction.h"

namespace lexigrow {

/// A variant with its finished runs, one per seed.
struct Arm {
  Variant variant;
  const Yardstick* yardstick = nullptr;
  /// Arms with equal values here are scored on one list of words.
  std::string word_list_key;
  std::vector<std::pair<int, RunFiles>> runs;
};

/// Finished runs to be analysed together. The first arm is the baseline.
struct Study {
  std::string name;
  std::string question;
  std::vector<std::string> varied;
  std::vector<Arm> arms;
};

/// Throws DataError if a run has not finished. `yardsticks` must outlive the result.
Study study_of(const std::filesystem::path& folder, const Plan& plan, Yardsticks& yardsticks);

/// Sets studies side by side, each under its label. Their folders are then only read.
Study compare(const std::vector<Study>& studies, const std::vector<std::string>& labels);

/// With more variants than this, Results keeps only the last month of all but the first.
inline constexpr std::size_t kMostVariantsOverTime = 12;

/// What the report and the closing table show.
struct Results {
  bool synthetic = false;
  std::vector<SummaryRow> summary;
  std::vector<ContrastRow> contrasts;
  // Of the first variant and its first seed:
  std::shared_ptr<const WordList> list;
  Trial trial;
  std::vector<PredictionRow> prediction;
  std::vector<GrowthRow> growth;
  std::vector<std::string> warnings;
};

/// Writes the tables in `folder`. Throws DataError.
Results analyse(const Study& study, const std::filesystem::path& folder, int threads);

}  // namespace lexigrow
