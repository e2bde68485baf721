#include "sim/statistics/correlation.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <utility>

namespace lexigrow {
namespace {

constexpr double kNormal975 = 1.959963984540054;

/// In doubles throughout: long double costs ten times as much for no digit that is printed.
using StudentsT = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

bool varies(Sample values) {
  return std::any_of(values.begin(), values.end(),
                     [&](double value) { return value != values[0]; });
}

struct Moments {
  Moments(Sample x, Sample y) : mean_x(mean(x)), mean_y(mean(y)) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      xx += (x[i] - mean_x) * (x[i] - mean_x);
      yy += (y[i] - mean_y) * (y[i] - mean_y);
      xy += (x[i] - mean_x) * (y[i] - mean_y);
    }
  }

  double mean_x;
  double mean_y;
  double xx = 0;
  double yy = 0;
  double xy = 0;
};

double partial_from(double xy, double xc, double yc) {
  const double unexplained = (1 - xc * xc) * (1 - yc * yc);
  return unexplained > 1e-12 ? std::clamp((xy - xc * yc) / std::sqrt(unexplained), -1.0, 1.0)
                             : kUndefined;
}

/// Of Fisher's z, relative to that for Pearson's r (Fieller, Hartley & Pearson 1957).
constexpr double kRankVariance = 1.06;

/// A coefficient's interval, and the sign that this keeps without any one case.
std::pair<Interval, int> coefficient(Sample x, Sample y, Sample control, double variance) {
  const double freedom = static_cast<double>(x.size()) - (control.empty() ? 3 : 4);
  const auto around = [&](double r, double cases) {
    const double margin = kNormal975 * std::sqrt(variance / cases);
    return Interval{r, std::tanh(std::atanh(r) - margin), std::tanh(std::atanh(r) + margin)};
  };
  const Interval interval =
      around(control.empty() ? pearson(x, y) : partial_pearson(x, y, control), freedom);
  const int sign = interval.sign();
  if (sign == 0) return {interval, 0};
  const auto without = control.empty() ? leave_one_out(x, y) : leave_one_out(x, y, control);
  const auto [lowest, highest] = std::minmax_element(without.begin(), without.end());
  return {interval, around(sign > 0 ? *lowest : *highest, freedom - 1).sign() == sign ? sign : 0};
}

}  // namespace

std::vector<double> without_missing(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  return values;
}

double mean(Sample values) {
  if (values.empty()) return kUndefined;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_deviation(Sample values) {
  if (values.size() < 2) return kUndefined;
  if (!varies(values)) return std::isnan(values[0]) ? kUndefined : 0;
  return std::sqrt(Moments(values, values).xx / static_cast<double>(values.size() - 1));
}

double pearson(Sample x, Sample y) {
  if (x.size() < kFewestCases || !varies(x) || !varies(y)) return kUndefined;
  const Moments moments(x, y);
  return std::clamp(moments.xy / std::sqrt(moments.xx * moments.yy), -1.0, 1.0);
}

std::vector<double> ranks(Sample values) {
  std::vector<std::pair<double, std::size_t>> sorted(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) sorted[i] = {values[i], i};
  std::sort(sorted.begin(), sorted.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<double> result(values.size());
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    ++end;
    while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
    for (std::size_t i = first; i < end; ++i) {
      result[sorted[i].second] = static_cast<double>(first + end + 1) / 2;
    }
  }
  return result;
}

std::vector<double> leave_one_out(Sample x, Sample y) {
  const Moments all(x, y);
  const double weight = static_cast<double>(x.size()) / static_cast<double>(x.size() - 1);
  std::vector<double> result(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double dx = x[i] - all.mean_x;
    const double dy = y[i] - all.mean_y;
    const double xx = all.xx - weight * dx * dx;
    const double yy = all.yy - weight * dy * dy;
    if (xx > 1e-12 * all.xx && yy > 1e-12 * all.yy) {
      result[i] = (all.xy - weight * dx * dy) / std::sqrt(xx * yy);
    }
  }
  return result;
}

std::vector<double> leave_one_out(Sample x, Sample y, Sample control) {
  std::vector<double> result = leave_one_out(x, y);
  const std::vector<double> xc = leave_one_out(x, control);
  const std::vector<double> yc = leave_one_out(y, control);
  for (std::size_t i = 0; i < result.size(); ++i) {
    const double partial = partial_from(result[i], xc[i], yc[i]);
    result[i] = std::isnan(partial) ? 0 : partial;
  }
  return result;
}

double partial_pearson(Sample x, Sample y, Sample control) {
  if (control.size() <= kFewestCases) return kUndefined;
  return partial_from(pearson(x, y), pearson(x, control), pearson(y, control));
}

Correlation correlate(Sample x, Sample y, Sample control) {
  Correlation result;
  result.n = x.size();
  const double r = pearson(x, y);
  if (std::isnan(r)) return result;
  const auto n = static_cast<double>(x.size());
  result.p = students_p(r * std::sqrt((n - 2) / (1 - r * r)), n - 2);
  const std::vector<double> x_ranks = ranks(x);
  const std::vector<double> y_ranks = ranks(y);
  const auto both = [&](Sample given, Interval& of_values, Interval& of_ranks) {
    const auto [first, first_sign] = coefficient(x, y, given, 1);
    const auto [second, second_sign] = coefficient(x_ranks, y_ranks, ranks(given), kRankVariance);
    of_values = first;
    of_ranks = second;
    return first_sign == second_sign ? first_sign : 0;
  };
  result.direction = both({}, result.r, result.rho);
  if (!control.empty())
    result.partial_direction = both(control, result.partial, result.partial_rho);
  const std::vector<double> without = leave_one_out(x, y);
  const auto furthest = std::max_element(without.begin(), without.end(), [&](double a, double b) {
    return std::abs(a - r) < std::abs(b - r);
  });
  result.influential = furthest - without.begin();
  result.r_without = *furthest;
  return result;
}

double standard_error_of(const Interval& interval) {
  return (interval.high - interval.low) /
         (2 * boost::math::quantile(StudentsT(interval.freedom), 0.975));
}

int sign_among(const Interval& interval, std::size_t comparisons) {
  const double level = 1 - 0.025 / static_cast<double>(std::max<std::size_t>(comparisons, 1));
  const double margin =
      boost::math::quantile(StudentsT(interval.freedom), level) * standard_error_of(interval);
  return std::abs(interval.estimate) > margin ? interval.sign() : 0;
}

Interval students_interval(double estimate, double standard_error, double freedom) {
  if (!(freedom > 0)) return {estimate};
  const double margin = boost::math::quantile(StudentsT(freedom), 0.975) * standard_error;
  return {estimate, estimate - margin, estimate + margin, freedom};
}

double students_p(double t, double freedom) {
  return std::isinf(t) ? 0 : 2 * boost::math::cdf(StudentsT(freedom), -std::abs(t));
}

double jackknife_error(Sample left_out) {
  const auto n = static_cast<double>(left_out.size());
  return standard_deviation(left_out) * (n - 1) / std::sqrt(n);
}

Interval jackknife_interval(double estimate, Sample left_out) {
  return students_interval(estimate, jackknife_error(left_out),
                           static_cast<double>(left_out.size()) - 1);
}

Interval replicated_interval(Sample replicates, bool are_resamples, double case_error,
                             double freedom) {
  const auto count = static_cast<double>(replicates.size());
  const double of_cases = case_error * case_error;
  const double of_replicates =
      count < 2 ? 0 : std::pow(standard_deviation(replicates), 2) / (are_resamples ? 1 : count);
  if (of_replicates > 0) {
    freedom = std::pow(of_cases + of_replicates, 2) /
              (of_cases * of_cases / freedom + of_replicates * of_replicates / (count - 1));
  }
  // A whole number is enough, and its quantile is much quicker to find.
  return students_interval(mean(replicates), std::sqrt(of_cases + of_replicates),
                           std::round(freedom));
}

}  // namespace lexigrow
