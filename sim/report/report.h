#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/analysis/study.h"

namespace lexigrow {

/// Writes report.html and its figures as SVG files, whose names it returns. Throws DataError.
std::vector<std::string> write_report(const Study& study, const Results& results,
                                      const std::filesystem::path& folder);

}  // namespace lexigrow
