#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/norms/covariates.h"
#include "sim/norms/matching.h"
#include "sim/scenario/settings.h"

namespace lexigrow {

/// What a variant's results are compared with.
struct Yardstick {
  Norms norms;  ///< no items if there are none
  Overrides overrides;
  std::vector<Covariate> covariates;
  /// Every word that may stand for an item, sorted. It does not depend on the corpus, so records
  /// stay valid when a run takes later speech.
  std::vector<std::string> tracked;
  std::string digest;  ///< of the items and their ages
};

/// Reads each set of norms once. Not for sharing between threads until all are read.
class Yardsticks {
 public:
  /// A run's folder has copies of its norms, matches and covariates, which stand in for files that
  /// are gone. With `prefer_norms`, those of the norms are used in any case.
  void use_copies_in(const std::filesystem::path& folder, bool prefer_norms) {
    copies_ = folder;
    prefers_copies_ = prefer_norms;
  }

  /// Throws DataError. The reference stays valid.
  const Yardstick& of(const Settings& settings);

  /// Stores a copy of all that it has read, so that the folder can be rebuilt without the files.
  void store_copies(const std::filesystem::path& folder) const;

 private:
  const Norms& norms_of(const Settings& settings);
  TableReader open_table(const std::string& path, const Encoding& encoding);

  std::filesystem::path copies_;
  bool prefers_copies_ = false;
  PipeMemory pipes_;
  std::map<std::string, std::string> tables_;  // their bytes, by path
  std::map<std::string, Norms> norms_;
  std::map<std::string, Yardstick> yardsticks_;
};

/// The effective settings whose keys start with one of `prefixes` and that differ from their
/// defaults, as JSON. Leaving the defaults out keeps it the same when a setting is added.
std::string settings_key(const Settings& settings, const std::vector<std::string>& prefixes);

}  // namespace lexigrow
