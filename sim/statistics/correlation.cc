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

Interval students_interval(double estimate, double standard_error, std::size_t n) {
  if (n < 2) return {estimate};
  const double margin =
      boost::math::quantile(StudentsT(static_cast<double>(n - 1)), 0.975) * standard_error;
  return {estimate, estimate - margin, estimate + margin};
}

}  // namespace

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

Correlation correlate(Sample x, Sample y, Sample control) {
  Correlation result{x.size(), pearson(x, y)};
  const double r = result.r;
  if (std::isnan(r)) return result;
  const auto n = static_cast<double>(x.size());
  const Interval interval = fisher_interval(r, n);
  result.low = interval.low;
  result.high = interval.high;
  const double t = std::abs(r) * std::sqrt((n - 2) / (1 - r * r));
  result.p = std::isinf(t) ? 0 : 2 * boost::math::cdf(StudentsT(n - 2), -t);
  result.rho = pearson(ranks(x), ranks(y));
  if (control.size() > kFewestCases) {
    const double xc = pearson(x, control);
    const double yc = pearson(y, control);
    const double unexplained = (1 - xc * xc) * (1 - yc * yc);
    if (unexplained > 1e-12) {
      result.partial = std::clamp((r - xc * yc) / std::sqrt(unexplained), -1.0, 1.0);
    }
  }
  const std::vector<double> without = leave_one_out(x, y);
  const auto furthest = std::max_element(without.begin(), without.end(), [&](double a, double b) {
    return std::abs(a - r) < std::abs(b - r);
  });
  result.influential = furthest - without.begin();
  result.r_without = *furthest;
  return result;
}

Interval fisher_interval(double r, double n) {
  const double margin = kNormal975 / std::sqrt(n - 3);
  return {r, std::tanh(std::atanh(r) - margin), std::tanh(std::atanh(r) + margin)};
}

Interval mean_interval(Sample values) {
  const auto n = static_cast<double>(values.size());
  return students_interval(mean(values), standard_deviation(values) / std::sqrt(n), values.size());
}

Interval jackknife_interval(double estimate, Sample left_out) {
  const auto n = static_cast<double>(left_out.size());
  return students_interval(estimate, standard_deviation(left_out) * (n - 1) / std::sqrt(n),
                           left_out.size());
}

}  // namespace lexigrow
