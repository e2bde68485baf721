#pragma once

#include <map>
#include <string>
#include <utility>

#include "io/table_reader.h"
#include "sim/norms/norms.h"

namespace lexigrow {

/// What a row of a user's matches.csv says of an item.
struct Edit {
  std::string word;  ///< or several, with slashes between them; empty to leave the item out
  /// Whether it is to be scored even if it is another sense or an inflected form.
  bool insists = true;
};

/// By item and class.
using Edits = std::map<std::pair<std::string, std::string>, Edit>;

/// Throws DataError, also for a row whose item the norms lack.
Edits read_edits(TableReader table, const Norms& norms);

}  // namespace lexigrow
