#pragma once

#include <filesystem>

#include "sim/analysis/results.h"

namespace lexigrow {

/// Analyses each run in turn, and writes its rows to the tables in `folder`. Throws DataError.
Results tabulate(const Study& study, const std::filesystem::path& folder, int threads);

}  // namespace lexigrow
