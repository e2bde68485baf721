#pragma once

#include <vector>

#include "sim/analysis/contrasts.h"
#include "sim/analysis/growth.h"
#include "sim/analysis/prediction.h"

namespace lexigrow {

/// Everything that is worked out from one run, by rising month.
struct RunAnalysis {
  std::vector<CorrelationRow> correlations;
  std::vector<CorrelationRow> cohort;
  std::vector<LearningRow> learning;
  Prediction prediction;
  std::vector<GrowthRow> growth;
};

/// Only contrasts need the prediction models' errors word by word.
RunAnalysis analyse(const RunRecords& records, const WordList& list,
                    const Settings::Analysis& wanted, bool keeps_errors, Pool& pool);

}  // namespace lexigrow
