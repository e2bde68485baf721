#pragma once

#include <string>
#include <vector>

#include "sim/analysis/across.h"

namespace lexigrow {

/// Adds a run's estimates to those of the same quantity and threshold.
void add_estimates(std::vector<Pooled>& quantities, const std::string& run, std::size_t study,
                   const Subject& variant);
/// Appends to each quantity the pooled estimate of its runs.
void pool_runs(std::vector<Pooled>& quantities);

}  // namespace lexigrow
