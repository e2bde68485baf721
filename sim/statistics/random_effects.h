#pragma once

#include "sim/statistics/correlation.h"

namespace lexigrow {

struct RandomEffects {
  Interval mean;
  double tau = kUndefined;  ///< the standard deviation between studies
  double i2 = kUndefined;   ///< the share of the variation that is between studies
  double heterogeneity_p = kUndefined;
};

/// DerSimonian and Laird's estimate, with Hartung and Knapp's interval where that is the wider.
/// It needs two studies.
RandomEffects pool_estimates(Sample estimates, Sample standard_errors);

}  // namespace lexigrow
