#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/analysis/across.h"
#include "sim/analysis/dose_response.h"

namespace lexigrow {

struct VocabularyRow {
  int seed = 0;
  int month = 0;
  std::string word_class;
  double words = 0;
  Interval difference;
};

struct AcquisitionRow {
  int seed = 0;
  std::string word;
  std::string word_class;
  double aoa = kNoValue;
  Interval shift;
};

/// A variant's simulated child, as means over its seeds.
struct SimulatedVocabulary {
  std::vector<VocabularyRow> curve;
  /// The words that move most. These are of the lowest seed, since each seed may withhold others.
  std::vector<AcquisitionRow> moved;
  Interval mean_shift;
  std::map<int, double> amounts;  ///< of speech, by month, over the baseline's
  bool has_equal_amounts = false;
  bool has_seeds = false;
};

/// `children` has one for each variant, or null where none is simulated. `fit` is the first's.
std::vector<Finding> vocabulary_findings(const Across& across,
                                         const std::vector<const SimulatedVocabulary*>& children,
                                         const DoseResponse& fit);

}  // namespace lexigrow
