#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "sim/analysis/analyse.h"
#include "sim/analysis/pooled.h"

namespace lexigrow {

/// Finished runs to be analysed together. The first variant is the baseline.
struct Study {
  std::string name;
  std::string question;
  std::vector<std::string> varied;
  std::vector<VariantRuns> variants;
  /// Each run's first variant, if the runs are pooled and not contrasted.
  std::vector<std::size_t> pooled;

  /// Every variant's measures, for their labels.
  [[nodiscard]] Catalogue catalogue() const;
};

/// Throws DataError if a run has not finished. `cache` must outlive the result.
Study study_of(const std::filesystem::path& folder, const Plan& plan, MaterialsCache& cache);

/// Sets studies side by side, each under its label. Their folders are then only read. With `pools`,
/// they are not paired by word.
Study compare(const std::vector<Study>& studies, const std::vector<std::string>& labels,
              bool pools);

/// With more variants than this, Results keeps only the last month of all but the first.
inline constexpr std::size_t kMostVariantsOverTime = 12;

/// What the report and the closing table show.
struct Results {
  bool synthetic = false;
  Catalogue catalogue;  ///< the Study's
  std::vector<SummaryRow> summary;
  std::vector<ContrastRow> contrasts;
  std::vector<PooledEstimate> pooled;
  // Of the first variant and its first seed:
  std::shared_ptr<const WordList> list;
  RunRecords records;
  std::vector<LearningRow> learning;
  Prediction prediction;
  std::vector<GrowthRow> growth;
  std::vector<std::string> warnings;
};

}  // namespace lexigrow
