#pragma once

#include <vector>

#include "sim/scenario/field.h"
#include "sim/scenario/settings.h"

namespace lexigrow {

struct Declaration {
  const char* key;
  Stage stage;
  field::Codec codec;
  const char* help;
};

/// Every setting, bound to its variable in `s`. Parsing, checking, help, the manifest and the
/// manual's table all come from this list.
std::vector<Declaration> declare_settings(Settings& s);

}  // namespace lexigrow
