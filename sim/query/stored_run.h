#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/measure/recorder.h"

namespace lexigrow {

/// Which run of a folder is meant. By default, the first variant under the first seed.
struct RunChoice {
  std::string variant;
  std::optional<int> seed;
};

/// One variant of one run, opened for reading from its folder or from a single snapshot.
/// Everything throws DataError, or UsageError for a choice that the folder does not have.
class StoredRun {
 public:
  StoredRun(const std::filesystem::path& path, const RunChoice& choice);
  StoredRun(const StoredRun&) = delete;
  StoredRun& operator=(const StoredRun&) = delete;

  /// Empty for a single snapshot.
  [[nodiscard]] const std::optional<Manifest>& manifest() const { return manifest_; }
  [[nodiscard]] const Variant& variant() const { return variant_; }
  /// To change before anything is read.
  Settings& settings() { return variant_.settings; }
  [[nodiscard]] int seed() const { return seed_; }
  /// The files that any of the folder's variants was made from.
  [[nodiscard]] std::vector<std::string> input_paths() const;

  /// Every checkpoint, with or without a snapshot.
  [[nodiscard]] const std::vector<std::int32_t>& months() const { return months_; }
  [[nodiscard]] const std::map<int, std::filesystem::path>& snapshots() const { return snapshots_; }
  /// `month` itself if it is a checkpoint, or the last one if it is not given.
  [[nodiscard]] int checkpoint(std::optional<int> month) const;

  [[nodiscard]] Snapshot snapshot(int month, Detail detail = Detail::kAll) const;
  /// With no more of it than its models' vectors need.
  [[nodiscard]] Snapshot snapshot_for_vectors(int month, const std::string& model = {}) const;
  const Materials& materials();
  Catalogue catalogue();
  /// With no name, the run's first. One that is derived from the counts need not be among its own.
  [[nodiscard]] std::shared_ptr<const Model> vector_model(const std::string& name) const;
  /// Null if the model has none at that checkpoint.
  Vectors vectors(const Model& model, Snapshot& snapshot) const;
  /// The same, but it throws DataError if there are none.
  Vectors require_vectors(const std::string& model, Snapshot& snapshot) const;
  /// The totals and measures in a checkpoint's record, if it has one.
  std::optional<Record> record(int month);
  /// Of the words that may stand for the norms' items.
  Frequencies frequencies(const WordTallies& tallies);
  /// The norms' words, matched to the vocabulary of the last snapshot: one per spelling, sorted.
  std::vector<ScoredWord> scored_words(const WordTallies& tallies);
  /// The word as which the corpus mostly counts a spoken form, if it has that.
  std::optional<std::string> word_for(const std::string& spoken);

 private:
  void open_folder(const std::filesystem::path& folder, const RunChoice& choice);

  std::optional<Manifest> manifest_;
  std::optional<RunFiles> files_;
  Variant variant_;
  int seed_ = 0;
  std::vector<std::int32_t> months_;
  std::map<int, std::filesystem::path> snapshots_;
  MaterialsCache cache_;
  std::optional<Recorder> recorder_;
  const Dictionary* dictionary_ = nullptr;  // the cache's, which is slow to find for each word
};

}  // namespace lexigrow
