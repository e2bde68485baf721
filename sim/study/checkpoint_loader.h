#pragma once

#include <span>
#include <vector>

#include "sim/analysis/checkpoint.h"
#include "sim/study/study.h"

namespace lexigrow {

/// `frequencies` are those of the tracked words at the end of the input.
WordList make_word_list(const Materials& materials, const Frequencies& frequencies);

/// At most `most` of the rising `months`, or else the last: it, and the multiples of a round step.
std::vector<int> thin_months(const std::vector<std::int32_t>& months, std::size_t most);

/// Lines a moment's record up with the list, and gives the moment what else the last month has if
/// `snapshot` is not null.
Checkpoint complete(Moment& moment, const VariantRuns& variant, const Recorder& recorder,
                    const WordList& list, Snapshot* snapshot);

/// Reads one run's records and lines them up with a WordList. Its arguments must outlive it.
/// Everything throws DataError.
class CheckpointLoader {
 public:
  CheckpointLoader(const VariantRuns& variant, const RunFiles& files, const WordList& list);

  /// The next few months, or none at the end. A month that has neither a record for these settings
  /// nor a snapshot is passed over.
  std::vector<Moment> next(Pool& pool);

  [[nodiscard]] const RunSummary& summary() const { return summary_; }
  /// The checkpoints of all the Moments so far.
  [[nodiscard]] std::span<const Checkpoint> checkpoints() const { return checkpoints_; }

 private:
  std::optional<Checkpoint> load(int month, Moment& moment) const;

  const VariantRuns& variant_;
  const RunFiles& files_;
  const WordList& list_;
  Recorder recorder_;
  RunSummary summary_;
  std::span<const std::int32_t> months_left_;
  std::vector<bool> admitted_at_last_;
  std::vector<Checkpoint> checkpoints_;
  std::size_t thinned_ = 0;  // the first checkpoints, which keep only their frequencies
  std::vector<std::vector<std::int32_t>> latest_nearest_;  // by model, at the latest checkpoint
};

}  // namespace lexigrow
