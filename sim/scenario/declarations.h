#pragma once

#include <vector>

#include "sim/scenario/field.h"
#include "sim/scenario/settings.h"

namespace lexigrow {

/// What must hold for a setting to have any effect.
struct Need {
  bool is_met = true;
  const char* what = "";
  /// Whether going on without it would run another experiment than the one asked for.
  bool is_essential = false;
};

struct Declaration {
  const char* key;
  Stage stage;
  field::Codec codec;
  const char* help;
  Need need = {};
  /// Its value in release 0.1.0, as JSON, where that is not the present default. A stored run that
  /// lacks the setting has this value, and a resumed run keeps its own.
  const char* first_released = nullptr;
};

/// Every setting, bound to its variable in `s`. Parsing, checking, help, the manifest and the
/// manual's table all come from this list.
std::vector<Declaration> declare_settings(Settings& s);

}  // namespace lexigrow
