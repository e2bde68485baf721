#include "sim/analysis/pooled.h"

#include <algorithm>
#include <cmath>

namespace lexigrow {
namespace {

template <class Function>
Interval mapped(const Interval& interval, const Function& function) {
  return {function(interval.estimate), function(interval.low), function(interval.high)};
}

}  // namespace

void Pooler::add(const std::string& run, const std::vector<SummaryRow>& summary,
                 const std::vector<PredictionRow>& prediction) {
  constexpr std::array kNames = {"r", "rho", "partial_r", "partial_rho"};
  for (const SummaryRow& row : summary) {
    const Topic& topic = row.topic;
    if (topic.month != summary.back().topic.month || topic.against != kAoa) continue;
    for (std::size_t i = 0; i < kNames.size(); ++i) {
      add(topic.word_class, topic.measure, kNames[i],
          {run, topic.month, row.n, row.*kEachCoefficient[i], row.too_little_speech});
    }
  }
  for (const PredictionRow& row : prediction) {
    if (row.month != prediction.back().month) continue;
    add(row.word_class, row.model, kGain, {run, row.month, static_cast<double>(row.n), row.gain});
  }
}

void Pooler::add(const std::string& word_class, const std::string& measure,
                 const std::string& statistic, RunEstimate estimate) {
  if (std::isnan(estimate.value.low)) return;
  auto known = std::find_if(estimates_.begin(), estimates_.end(), [&](const PooledEstimate& one) {
    return one.word_class == word_class && one.measure == measure && one.statistic == statistic;
  });
  if (known == estimates_.end()) known = estimates_.insert(known, {word_class, measure, statistic});
  // Only a run's first threshold counts.
  if (known->runs.empty() || known->runs.back().run != estimate.run)
    known->runs.push_back(std::move(estimate));
}

std::vector<PooledEstimate> Pooler::pool() const {
  std::vector<PooledEstimate> all = estimates_;
  for (PooledEstimate& one : all) {
    const bool is_correlation = one.statistic != kGain;
    std::vector<double> values;
    std::vector<double> errors;
    for (const RunEstimate& run : one.runs) {
      const Interval scaled =
          mapped(run.value, [&](double x) { return is_correlation ? std::atanh(x) : x; });
      const double error = standard_error_of(scaled);
      if (!run.too_little_speech.empty() || !std::isnormal(error)) continue;
      values.push_back(scaled.estimate);
      errors.push_back(error);
    }
    one.pooled_runs = values.size();
    one.pooled = pool_estimates(values, errors);
    if (is_correlation)
      one.pooled.mean = mapped(one.pooled.mean, [](double z) { return std::tanh(z); });
  }
  return all;
}

}  // namespace lexigrow
