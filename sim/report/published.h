#pragma once

#include <string>

#include "sim/scenario/settings.h"

namespace lexigrow {

/// Pearson's r of a density with age of acquisition as Alhama, Rowland and Kidd (2023) found it on
/// English. NaN unless they studied this class and measure under these settings.
double published_r(const Settings& settings, const std::string& word_class,
                   const std::string& measure);

}  // namespace lexigrow
