#include "sim/statistics/random_effects.h"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

namespace lexigrow {
namespace {

struct WeightedMean {
  WeightedMean(Sample estimates, Sample standard_errors, double between) {
    const auto weight = [&](std::size_t i) {
      return 1 / (standard_errors[i] * standard_errors[i] + between);
    };
    for (std::size_t i = 0; i < estimates.size(); ++i) {
      weights += weight(i);
      squared_weights += weight(i) * weight(i);
      value += weight(i) * estimates[i];
    }
    value /= weights;
    for (std::size_t i = 0; i < estimates.size(); ++i)
      q += weight(i) * (estimates[i] - value) * (estimates[i] - value);
  }

  double value = 0;
  double weights = 0;
  double squared_weights = 0;
  double q = 0;  // Cochran's
};

}  // namespace

RandomEffects pool_estimates(Sample estimates, Sample standard_errors) {
  if (estimates.size() < 2) return {};
  const auto freedom = static_cast<double>(estimates.size() - 1);
  const WeightedMean fixed(estimates, standard_errors, 0);
  const double excess = std::max(0.0, fixed.q - freedom);
  const double between = excess / (fixed.weights - fixed.squared_weights / fixed.weights);
  const WeightedMean random(estimates, standard_errors, between);
  const double error = std::sqrt(std::max(1.0, random.q / freedom) / random.weights);
  return {students_interval(random.value, error, freedom), std::sqrt(between),
          excess > 0 ? excess / fixed.q : 0, boost::math::gamma_q(freedom / 2, fixed.q / 2)};
}

}  // namespace lexigrow
