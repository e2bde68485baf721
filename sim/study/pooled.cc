#include "sim/study/pooled.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace lexigrow {
namespace {

template <class Function>
Interval mapped(const Interval& interval, const Function& function) {
  return {function(interval.estimate), function(interval.low), function(interval.high),
          interval.freedom};
}

void pool_one(Pooled& runs) {
  const bool is_correlation = runs.front().is_correlation;
  std::map<double, std::pair<std::vector<double>, std::vector<double>>> studies;
  for (const PooledRow& run : runs) {
    const Interval scaled =
        mapped(run.value, [&](double x) { return is_correlation ? std::atanh(x) : x; });
    const double error = standard_error_of(scaled);
    if (!run.too_little_speech.empty() || !std::isnormal(error)) continue;
    studies[run.study].first.push_back(scaled.estimate);
    studies[run.study].second.push_back(error);
  }
  std::vector<double> values;
  std::vector<double> errors;
  // Runs of one study may repeat each other entirely, so their mean has their mean standard error.
  for (const auto& [study, repeats] : studies) {
    values.push_back(mean(repeats.first));
    errors.push_back(mean(repeats.second));
  }
  PooledRow all{runs.front(), "pooled", kNoValue, static_cast<double>(studies.size()),
                pool_estimates(values, errors)};
  all.month = 0;
  all.n = kNoValue;
  all.too_little_speech.clear();
  all.value = mapped(all.effects.mean, [&](double z) { return is_correlation ? std::tanh(z) : z; });
  runs.push_back(std::move(all));
}

}  // namespace

void pool_runs(std::vector<Pooled>& quantities) {
  for (Pooled& runs : quantities) pool_one(runs);
  const Across across{{}, {}, quantities};
  for (Pooled& runs : quantities) {
    PooledRow& all = runs.back();
    all.is_clear =
        all.value.sign() != 0 &&
        (all.partner.empty() ||
         across.find_pooled(all.word_class, all.measure, all.partner).back().value.sign() ==
             all.value.sign());
  }
}

void add_estimates(std::vector<Pooled>& quantities, const std::string& run, std::size_t study,
                   const Subject& variant) {
  for (const auto& analysis : variant.analyses) {
    for (const RunEstimate& estimate : analysis->estimates()) {
      if (std::isnan(estimate.value.low)) continue;
      auto known = std::find_if(quantities.begin(), quantities.end(), [&](const Pooled& runs) {
        const PooledRow& one = runs.front();
        return one.word_class == estimate.word_class && one.measure == estimate.measure &&
               one.statistic == estimate.statistic &&
               (one.threshold == estimate.threshold || std::isnan(one.threshold));
      });
      if (known == quantities.end()) known = quantities.emplace(known);
      known->push_back({estimate, run, static_cast<double>(study + 1)});
    }
  }
}

}  // namespace lexigrow
