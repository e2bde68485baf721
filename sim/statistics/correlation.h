#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

/// Inputs hold no NaN. A result that is undefined, for want of cases or of variance, is NaN.
/// Intervals are 95%.
namespace lexigrow {

inline constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();
inline constexpr std::size_t kFewestCases = 4;

using Sample = std::span<const double>;

double mean(Sample values);
double standard_deviation(Sample values);
double pearson(Sample x, Sample y);
/// From 1; ties share their mean rank.
std::vector<double> ranks(Sample values);

/// Pearson's r without each case in turn. Where that leaves no variance, nothing is left of the
/// correlation, and it counts as 0.
std::vector<double> leave_one_out(Sample x, Sample y);

struct Correlation {
  std::size_t n = 0;
  double r = kUndefined;
  double low = kUndefined;  ///< by Fisher's z
  double high = kUndefined;
  double p = kUndefined;  ///< two-sided, by Student's t
  double rho = kUndefined;
  double partial = kUndefined;
  /// The case whose removal moves r furthest, and r without it.
  std::size_t influential = 0;
  double r_without = kUndefined;
};

/// `partial` controls for `control`, unless that is empty.
Correlation correlate(Sample x, Sample y, Sample control);

struct Interval {
  double estimate = kUndefined;
  double low = kUndefined;
  double high = kUndefined;
};

/// By Fisher's z, for a correlation over `n` cases.
Interval fisher_interval(double r, double n);

/// Student's interval for a mean.
Interval mean_interval(Sample values);

/// The interval around an estimate from its values with each case left out in turn.
Interval jackknife_interval(double estimate, Sample left_out);

}  // namespace lexigrow
