#pragma once

#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "sim/query/stored_run.h"

namespace lexigrow {

/// Where a word stands in a run. Its id and row are the same at every checkpoint that has them.
struct Identity {
  std::string word;
  WordId id;
  Row row;
};

struct LookedUp {
  Identity who;       ///< `asked` if that is heard, and otherwise `usual`
  std::string asked;  ///< as the corpus would spell it
  std::string usual;  ///< the word as which that is mostly counted
};

/// A word that someone has typed, as the corpus would spell it: in lower case, with a plain
/// apostrophe and, unless it `is_heard` with them, without spaces.
std::string as_spelled(const std::string& typed,
                       const std::function<bool(const std::string&)>& is_heard);

/// Finds a word as someone types it. Several spellings with slashes between them, as the tables
/// name an item's word, stand for the commonest of them. Throws DataError, with the nearest
/// spellings, if it is unheard.
LookedUp look_up(StoredRun& run, const std::string& typed, const WordTallies& tallies);

struct Neighbours {
  std::string word;  ///< whose neighbours these are
  bool synthetic = false;
  std::vector<std::tuple<std::string, double, std::uint64_t>> rows;  ///< with cosine and frequency
};

/// Of the word as it is typed if that is admitted, and otherwise as the corpus counts it. Throws
/// DataError if it has no vector at that month, which by default is the last.
Neighbours neighbours_of(StoredRun& run, const std::string& typed, std::optional<int> month,
                         const std::string& model, std::size_t count);

}  // namespace lexigrow
