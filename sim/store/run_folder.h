#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/plan.h"

namespace lexigrow {

/// Where one run keeps its files.
class RunFiles {
 public:
  RunFiles(const std::filesystem::path& folder, const Plan& plan, const Run& run);

  void create() const;
  /// Whether records that are made again from snapshots may be stored.
  bool is_writable = true;

  [[nodiscard]] std::filesystem::path snapshot(int month) const;
  /// A snapshot that is kept only until the run finishes.
  [[nodiscard]] std::filesystem::path resume_point(int month) const;
  [[nodiscard]] std::filesystem::path record(int month, const std::string& key) const;
  [[nodiscard]] std::filesystem::path summary() const;

  // What is on disk, by month.
  [[nodiscard]] std::map<int, std::filesystem::path> snapshots() const;
  [[nodiscard]] std::map<int, std::filesystem::path> resume_points() const;

  /// The month at which it last finished, if it has snapshots beyond that.
  [[nodiscard]] std::optional<int> unfinished_after() const;

  /// For a checkpoint whose snapshot has changed.
  void remove_records(int month) const;
  /// Copies the files of the same run from another folder.
  void copy_from(const RunFiles& other) const;

 private:
  std::filesystem::path snapshots_;
  std::filesystem::path records_;
};

/// Where a run's folder keeps its copy of an input: `kind` is "norms", "words" or "file".
std::filesystem::path stored_copy_path(const std::filesystem::path& folder, const char* kind,
                                       const std::string& key);

/// Where the runs of a folder keep a part that their records share. `record` is any of those.
std::filesystem::path shared_record_beside(const std::filesystem::path& record,
                                           const std::string& name);
/// Copies those parts from one folder of runs to another.
void copy_shared_records(const std::filesystem::path& from, const std::filesystem::path& to);

/// Whether a file has the name of a snapshot or a record.
bool is_stored_file(const std::filesystem::path& path);
/// Those in a run's folder, as paths within it.
std::vector<std::string> stored_files(const std::filesystem::path& folder);
/// Whether any of those is a snapshot that lexigrow wrote.
bool has_snapshots(const std::filesystem::path& folder);
/// Deletes those of a run's own folders that are empty.
void remove_empty_folders(const std::filesystem::path& folder);

/// Deletes what an interrupted writer left half done.
void remove_partial_files(const std::filesystem::path& folder);

}  // namespace lexigrow
