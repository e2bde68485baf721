#pragma once

#include <vector>

#include "sim/scenario/settings.h"

namespace lexigrow {

/// Every setting, the models' among them, bound to its variable in `s`.
std::vector<Declaration> declare_settings(Settings& s);

}  // namespace lexigrow
