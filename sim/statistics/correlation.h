#pragma once

#include <array>
#include <cmath>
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

/// Those that are not NaN, as the functions here need them.
std::vector<double> without_missing(std::vector<double> values);

double mean(Sample values);
double standard_deviation(Sample values);
double pearson(Sample x, Sample y);
/// From 1; ties share their mean rank.
std::vector<double> ranks(Sample values);

/// Pearson's r without each case in turn. Where that leaves no variance, nothing is left of the
/// correlation, and it counts as 0.
std::vector<double> leave_one_out(Sample x, Sample y);

/// The same for the partial correlation of `x` and `y`, given `control`.
std::vector<double> leave_one_out(Sample x, Sample y, Sample control);
double partial_pearson(Sample x, Sample y, Sample control);

struct Interval {
  double estimate = kUndefined;
  double low = kUndefined;
  double high = kUndefined;
  double freedom = HUGE_VAL;  ///< if it came from Student's t, the degrees of freedom

  /// 1 if it lies above 0, -1 if below, and otherwise 0.
  [[nodiscard]] int sign() const { return low > 0 ? 1 : high < 0 ? -1 : 0; }
};

/// Pearson's and Spearman's coefficients, plain and partial, with intervals by Fisher's z.
struct Association {
  Interval r;
  Interval rho;
  Interval partial;
  Interval partial_rho;
  /// What may be stated: the sign that the intervals of r and rho both have, whichever case is
  /// left out, or else 0.
  int direction = 0;
  int partial_direction = 0;
};

inline constexpr std::array kEachCoefficient = {&Association::r, &Association::rho,
                                                &Association::partial, &Association::partial_rho};

struct Correlation : Association {
  std::size_t n = 0;
  double p = kUndefined;  ///< of r: two-sided, by Student's t
  /// The case whose removal moves r furthest, and r without it.
  std::size_t influential = 0;
  double r_without = kUndefined;
};

/// The partial coefficients control for `control`, unless that is empty.
Correlation correlate(Sample x, Sample y, Sample control);

double standard_error_of(const Interval& interval);

/// The sign that an interval keeps when it is one of several that are searched, by Bonferroni.
int sign_among(const Interval& interval, std::size_t comparisons);

/// With `freedom` degrees of freedom.
Interval students_interval(double estimate, double standard_error, double freedom);

/// Two-sided, of an estimate that is `t` standard errors from 0.
double students_p(double t, double freedom);

/// From an estimate's values with each case left out in turn.
double jackknife_error(Sample left_out);
Interval jackknife_interval(double estimate, Sample left_out);

/// For the mean of `replicates` that share their cases, over which it has `case_error` with
/// `freedom`. The replicates' spread is added to that: in full if they are resamples, whose spread
/// is itself a standard error, and otherwise as the error of their mean. The freedom is
/// Satterthwaite's.
Interval replicated_interval(Sample replicates, bool are_resamples, double case_error,
                             double freedom);

}  // namespace lexigrow
