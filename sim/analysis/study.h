#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/analysis/run_records.h"

namespace lexigrow {

/// Finished runs to be analysed together. The first variant is the baseline.
struct Study {
  std::string name;
  std::string question;
  std::vector<std::string> varied;
  std::vector<VariantRuns> variants;
  /// Each run's first variant, if the runs are pooled and not contrasted.
  std::vector<std::size_t> pooled;
  bool is_comparison = false;  ///< its variants are from several folders

  /// Every variant's measures, for their labels.
  [[nodiscard]] Catalogue catalogue() const;
};

/// Throws DataError if a run has not finished. `cache` must outlive the result.
Study study_of(const std::filesystem::path& folder, const Plan& plan, MaterialsCache& cache);

/// Sets studies side by side, each under its label. Their folders are then only read. With `pools`,
/// they are not paired by word.
Study compare(const std::vector<Study>& studies, const std::vector<std::string>& labels,
              bool pools);

}  // namespace lexigrow
