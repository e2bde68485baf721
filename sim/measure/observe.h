#pragma once

#include <optional>
#include <string>

#include "sim/measure/yardstick.h"
#include "sim/store/manifest.h"
#include "sim/store/records.h"
#include "sim/store/run_folder.h"

namespace lexigrow {

/// Links and counts among the tracked words are recorded up to this many of them.
inline constexpr std::size_t kMostLinkedWords = 3000;

/// What a record says of a checkpoint as a whole, without any words. The networks' sizes are
/// missing unless every word has been measured.
Observation totals_of(const Snapshot& snapshot);

/// Turns checkpoints into the records of one variant. What it is given must outlive it.
class Observer {
 public:
  Observer(const Settings& settings, const Yardstick& yardstick);

  /// Names this variant's record of a checkpoint. Variants with one key share it.
  [[nodiscard]] std::string key(int month = INT32_MAX) const;

  /// Measures the snapshot: all its words if `whole`, and otherwise only the tracked ones.
  Observation observe(Snapshot& snapshot, bool whole, Seconds& seconds) const;

  /// A checkpoint's record. One that is missing or damaged is made again from the snapshot, and
  /// stored if it may be; without a snapshot there is none. Throws DataError if the snapshot is
  /// damaged.
  [[nodiscard]] std::optional<Observation> recall(const RunFiles& files, int month) const;

 private:
  [[nodiscard]] std::vector<std::string> tracked_at(int month) const;

  const Settings* settings_;
  const Yardstick* yardstick_;
  std::string measurement_key_;
};

}  // namespace lexigrow
