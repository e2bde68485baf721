#include "sim/analysis/form_measures.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/statistics/dense.h"

namespace lexigrow {

std::vector<double> percentiles(const Forms& forms) {
  constexpr std::size_t kFewestPeers = 30;
  std::map<int, Chosen> by_age;
  std::vector<double> sizes(forms.size());  // the logit of the share of words
  std::size_t answered = 0;
  for (std::size_t form = 0; form < forms.size(); ++form) {
    const auto [known, asked] = size_of(forms, form);
    if (asked == 0) continue;
    ++answered;
    by_age[forms.ages[form]].push_back(form);
    sizes[form] =
        std::log((static_cast<double>(known) + 0.5) / (static_cast<double>(asked - known) + 0.5));
  }
  std::vector<double> found(forms.size(), kNoValue);
  if (answered < kChildFolds) return found;
  for (const auto& [age, own] : by_age) {
    Chosen peers = own;
    for (int gap = 1; peers.size() < std::min(kFewestPeers, answered); ++gap) {
      for (const int other : {age - gap, age + gap}) {
        if (const auto more = by_age.find(other); more != by_age.end())
          peers.insert(peers.end(), more->second.begin(), more->second.end());
      }
    }
    std::vector<double> adjusted = pick(sizes, peers);
    std::vector<double> ages;
    for (const std::size_t form : peers) ages.push_back(forms.ages[form]);
    const double growth =
        pearson(ages, adjusted) * standard_deviation(adjusted) / standard_deviation(ages);
    for (std::size_t i = 0; i < peers.size() && !std::isnan(growth); ++i)
      adjusted[i] -= growth * (ages[i] - age);
    const std::vector<double> ranked = ranks(adjusted);
    for (std::size_t i = 0; i < own.size(); ++i)
      found[own[i]] = 100 * (ranked[i] - 0.5) / static_cast<double>(peers.size());
  }
  return found;
}

std::vector<double> cohesions(const Residuals& residuals, const Eigen::MatrixXf& cosines) {
  // Each pair is taken once, since a product with a triangular matrix takes half the time.
  const auto over_pairs = [](const auto& between, const Eigen::MatrixXf& values) {
    const Eigen::MatrixXf once = between.template triangularView<Eigen::StrictlyLower>();
    return Eigen::ArrayXf(
        2 * times_transpose(once, values.transpose()).cwiseProduct(values).colwise().sum());
  };
  const Eigen::MatrixXf& variance = residuals.variance;
  // At a fixed size, one more word means one fewer elsewhere, so any two residuals covary a little.
  const Eigen::ArrayXf by_chance =
      -over_pairs(cosines, variance) / variance.colwise().sum().transpose().array();
  // Dividing by what the form could show makes it a slope, which does not grow with the size.
  const Eigen::ArrayXf slopes = (over_pairs(cosines, residuals.surprise) - by_chance) /
                                over_pairs(cosines.cwiseAbs2(), variance);
  return {slopes.begin(), slopes.end()};
}

}  // namespace lexigrow
