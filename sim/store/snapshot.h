#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "model/learner.h"
#include "model/network.h"
#include "model/svd.h"

namespace lexigrow {

/// The speech that one child heard.
struct Source {
  std::string corpus;
  std::string child;
  std::uint64_t tokens = 0;
};

/// What a run has heard: enough to describe its input, and to notice when that changes.
struct Heard {
  // By age in whole months:
  std::vector<std::uint64_t> digests;
  std::vector<std::uint64_t> tokens;
  /// The checkpoints at which the run has finished. Later speech may start from one.
  std::vector<std::int32_t> endings;
  /// Since the last multiple of `checkpoints.every` before this checkpoint.
  std::vector<Source> sources;
};

/// Whether the run had finished when it had heard this.
inline bool has_ended(const Heard& heard) {
  return std::count(heard.endings.begin(), heard.endings.end(), std::ssize(heard.digests)) > 0;
}

struct ModelNetwork {
  std::string model;
  Neighbourhoods words;
};

/// What has been computed from a learner's state.
struct Measurement {
  /// The measuring settings that differ from their defaults, as JSON: all of them, and the SVD's.
  /// Empty where nothing has been computed.
  std::string key;
  std::string svd_key;
  std::vector<std::int32_t> diversity;  ///< by Row
  SvdVectors svd;
  std::vector<ModelNetwork> networks;
};

/// One checkpoint of one run.
struct Snapshot {
  std::string settings;  ///< as JSON
  std::int32_t seed = 0;
  bool synthetic = false;
  LearnerState learner;
  Heard heard;
  Measurement measurement;
};

/// Atomically. Throws DataError.
void write_snapshot(const std::filesystem::path& path, const Snapshot& snapshot);

/// How much of a snapshot to read. Each includes the ones before it.
enum class Detail {
  kMeasures,  ///< each word's tallies and densities, without the words' spellings
  kWords,     ///< those, the nearest neighbours, and what was heard
  kVectors,
  kAll,  ///< the counts too
};

/// Throws DataError if the file is damaged, or from a later version.
Snapshot read_snapshot(const std::filesystem::path& path, Detail detail = Detail::kAll);

/// Checks every checksum without decoding. Throws DataError.
void verify_snapshot(const std::filesystem::path& path);

}  // namespace lexigrow
