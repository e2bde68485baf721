#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sim/analysis/analyse.h"
#include "sim/analysis/input_mix.h"
#include "sim/analysis/pooled.h"
#include "sim/analysis/study.h"
#include "sim/norms/misfit.h"

namespace lexigrow {

/// The report shows single words at about this many checkpoints, over all its variants.
inline constexpr std::size_t kMostExplored = 84;

struct InputRow {
  int month = 0;
  double tokens = 0;  ///< so far
  InputMix added;
};

/// What the report and the closing summary show of one variant. In a study of more than
/// kMostExplored, that is only its last month, and the later variants have no `explored`.
struct VariantResults {
  std::shared_ptr<const WordList> list;
  std::vector<Misfit> misfits;
  std::vector<SummaryRow> summary;
  std::vector<ContrastRow> contrasts;
  // Of its first seed:
  RunAnalysis first;  ///< without the correlations
  bool has_cohort = false;
  RunSummary run;
  std::vector<InputRow> input;
  std::set<std::string> corpora;
  std::uint64_t types = 0;
  std::vector<int> months;           ///< that a reader can choose
  std::vector<Checkpoint> explored;  ///< those months, without vectors, links or counts

  void take_first_seed(RunRecords records, RunAnalysis found);
  void keep_last_month(bool with_words);
};

struct Results {
  bool synthetic = false;
  Catalogue catalogue;  ///< the Study's
  std::vector<VariantResults> variants;
  std::vector<PooledEstimate> pooled;
  std::vector<std::string> warnings;  ///< that concern every result
};

}  // namespace lexigrow
