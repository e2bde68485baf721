#pragma once

#include <vector>

#include "sim/analysis/dose_response.h"

namespace lexigrow {

/// How often one run has heard each of a list's words, at each of its checkpoints.
struct Heard {
  Heard() = default;
  explicit Heard(std::span<const Checkpoint> checkpoints);

  std::vector<int> months;
  std::vector<double> tokens;
  std::vector<std::vector<double>> frequencies;
};

/// How much more a variant has heard of each of the baseline's words, as a log ratio.
struct Doses {
  /// With `equal_amounts`, the variant is taken to hear each class's typical word as often as the
  /// baseline does, and has no months before its speech begins.
  Doses(const Heard& variant, const WordList& list, const Heard& baseline,
        const WordList& baseline_list, bool equal_amounts);

  std::vector<int> months;                     ///< the baseline's, where the variant's are known
  std::vector<double> amounts;                 ///< its tokens so far, over the baseline's
  std::vector<std::vector<double>> log_ratio;  ///< by month, then word
};

/// A number with the standard error that it has from the fit.
struct Simulated {
  double value = 0;
  double error = 0;
};

/// A child who follows the norms, but for the months that a variant's doses put each word ahead.
struct SimulatedChild {
  SimulatedChild(const DoseResponse& fit, const WordList& list, const Doses& doses);

  // By month of the doses, then class of the list:
  std::vector<std::vector<double>> words;
  std::vector<std::vector<Simulated>> differences;  ///< from a child without the doses

  std::vector<Simulated> shifts;  ///< in months, for each of the fit's words
  Simulated mean_shift;           ///< of those that have an age
};

}  // namespace lexigrow
