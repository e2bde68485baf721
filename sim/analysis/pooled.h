#pragma once

#include <string>
#include <vector>

#include "sim/analysis/correlations.h"
#include "sim/analysis/prediction.h"
#include "sim/statistics/random_effects.h"

namespace lexigrow {

inline constexpr const char* kGain = "gain";

/// One run's estimate at its last month.
struct RunEstimate {
  std::string run;
  int month = 0;
  double n = 0;
  Interval value;
  std::string too_little_speech;  ///< if so, it is not pooled
};

/// One quantity in runs that share no words. Correlations are pooled as Fisher's z, which is the
/// scale of `tau`.
struct PooledEstimate {
  std::string word_class;
  std::string measure;    ///< or a prediction model
  std::string statistic;  ///< a correlation's column, or kGain
  std::vector<RunEstimate> runs;
  std::size_t pooled_runs = 0;
  RandomEffects pooled;
};

class Pooler {
 public:
  /// `prediction` is that of the run's first seed.
  void add(const std::string& run, const std::vector<SummaryRow>& summary,
           const std::vector<PredictionRow>& prediction);
  [[nodiscard]] std::vector<PooledEstimate> pool() const;

 private:
  void add(const std::string& word_class, const std::string& measure, const std::string& statistic,
           RunEstimate estimate);

  std::vector<PooledEstimate> estimates_;
};

}  // namespace lexigrow
