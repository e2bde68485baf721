#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/measure/recorder.h"

namespace lexigrow {

/// A variant with its finished runs, one per seed.
struct VariantRuns {
  Variant variant;
  const Materials* materials;
  std::shared_ptr<const Catalogue> catalogue;  ///< checkpoints point into it
  std::vector<std::pair<int, RunFiles>> runs;  ///< by rising seed
  std::size_t folder = 0;                      ///< its place among the folders that are compared

  /// Equal for variants that draw on the same speech and are scored on the same items.
  [[nodiscard]] std::string materials_key() const {
    return std::to_string(folder) + variant.settings.key(kSpeechStages | kFitting | kMatching);
  }
};

/// Finished runs to be analysed together. The first variant is the baseline.
struct Study {
  std::string name;
  std::string question;
  std::vector<std::string> varied;
  std::vector<VariantRuns> variants;
  /// If runs are pooled and not contrasted: each one's first variant, with the number that it
  /// shares with the runs that are not independent of it.
  std::map<std::size_t, std::size_t> pooled;
  std::set<std::string> versions;  ///< of lexigrow, that trained its runs
  bool is_comparison = false;      ///< its variants are from several folders

  /// What the report calls one of its variants.
  [[nodiscard]] const char* noun() const { return is_comparison ? "run" : "variant"; }
  /// Every variant's measures, for their labels.
  [[nodiscard]] Catalogue catalogue() const;
};

/// Throws DataError if a run has not finished. `cache` must outlive the result.
Study study_of(const std::filesystem::path& folder, const Manifest& manifest,
               MaterialsCache& cache);

/// A folder's study, as one of several.
struct Compared {
  Study study;
  std::string label;
  std::set<std::string> sources;  ///< what identifies its first variant's speech and norms
};

/// Sets studies side by side. Their folders are then only read. They are paired by word, unless
/// some have neither speech nor words in common, as in two languages; then they are pooled.
Study compare(const std::vector<Compared>& parts);

}  // namespace lexigrow
