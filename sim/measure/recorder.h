#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/pool.h"
#include "sim/catalogue/catalogue.h"
#include "sim/materials/materials.h"
#include "sim/measure/measure.h"
#include "sim/store/manifest.h"
#include "sim/store/records.h"
#include "sim/store/run_folder.h"

namespace lexigrow {

/// Vectors, links and counts among the tracked words are recorded up to this many of them.
inline constexpr std::size_t kMostLinkedWords = 3000;

/// What a record says of a checkpoint as a whole, without any words. The networks' sizes are
/// missing unless every word has been measured.
Record totals_of(const Snapshot& snapshot, const Settings& settings);

/// Turns checkpoints into the records of one variant. What it is given must outlive it.
class Recorder {
 public:
  Recorder(const Settings& settings, const Materials& materials);

  /// Names this variant's record of a checkpoint. Variants with one key share it.
  [[nodiscard]] std::string key(int month = INT32_MAX) const;

  /// Measures the snapshot: all its words if `whole`, and otherwise only the tracked ones.
  /// With Models::kLearning, it leaves out all that take_shared() would take.
  Record record(Snapshot& snapshot, bool whole, Seconds& seconds, Pool& pool = Pool::serial(),
                Models wanted = Models::kAll) const;

  /// Takes out of a record what every run with the same counts has alike: all that is of the speech
  /// itself, or of a model that does not learn.
  Record take_shared(Record& record) const;

  [[nodiscard]] const Settings& settings() const { return *settings_; }

  /// A checkpoint's record. One that is missing, damaged or lacks a measure is made again from the
  /// snapshot, and stored if it may be. Without a snapshot it is returned as it is, if there is
  /// one. Throws DataError if the snapshot is damaged.
  [[nodiscard]] std::optional<Record> recall(const RunFiles& files, int month) const;

  /// A record of over kMostLinkedWords has no vectors. This takes them from its snapshot.
  void add_vectors(Record& record, Snapshot& snapshot) const;

  /// The snapshot's counts of the record's words, which are its columns. It has no rows if the
  /// learner began before transcripts were counted.
  static TranscriptCounts transcripts_of(const Record& record, const LearnerState& learner);

  /// Adds the models whose vectors come from outside. They are never stored, since their files may
  /// change. `whole` is as for record().
  void add_external_models(Record& record, const RunSummary& summary, bool whole) const;

 private:
  [[nodiscard]] std::vector<std::string> tracked_at(int month) const;
  /// Whether the record was written before one of today's measures existed.
  [[nodiscard]] bool lacks_measure(const Record& record) const;
  [[nodiscard]] bool has_norms() const { return !materials_->spellings.empty(); }
  /// `rows` has each of the record's words' Row, or kNotAdmitted.
  void add_network(Record& record, const ModelNetwork& network, const Matrix& vectors,
                   std::span<const Row> rows) const;

  const Settings* settings_;
  const Materials* materials_;
  Catalogue catalogue_;
  std::string measurement_key_;
  std::vector<std::string> learning_;  // the models that learn
};

}  // namespace lexigrow
