#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/scenario/plan.h"

namespace lexigrow {

/// The files that lexigrow writes at the top of a run's folder, beside the manifest.
inline constexpr std::array kResultFiles = {
    "measures.csv", "correlations.csv", "summary.csv",  "contrasts.csv",  "cohort.csv",
    "variants.csv", "input.csv",        "networks.csv", "prediction.csv", "growth.csv",
    "excluded.csv", "matches.csv",      "report.html"};

/// Where one run keeps its files.
class RunFiles {
 public:
  RunFiles(const std::filesystem::path& folder, const Plan& plan, const Run& run);

  void create() const;

  [[nodiscard]] std::filesystem::path snapshot(int month) const;
  /// A snapshot that is kept only until the run finishes.
  [[nodiscard]] std::filesystem::path resume_point(int month) const;
  [[nodiscard]] std::filesystem::path record(int month, const std::string& key) const;
  [[nodiscard]] std::filesystem::path summary() const;

  // What is on disk, by month.
  [[nodiscard]] std::map<int, std::filesystem::path> snapshots() const;
  [[nodiscard]] std::map<int, std::filesystem::path> resume_points() const;

  /// Copies the files of the same run from another folder.
  void copy_from(const RunFiles& other) const;

 private:
  std::filesystem::path snapshots_;
  std::filesystem::path records_;
};

/// The right to write in a run's folder, which it creates. It is held by one process at a time.
class FolderLock {
 public:
  /// Throws DataError if another process holds it.
  explicit FolderLock(const std::filesystem::path& folder);

 private:
  std::shared_ptr<std::FILE> file_;
};

std::filesystem::path stored_norms_path(const std::filesystem::path& folder,
                                        const std::string& key);

/// The first thing in a folder that has a name which a run would write; empty if there is none.
std::string first_collision(const std::filesystem::path& folder);

/// Deletes what an interrupted writer left half done.
void remove_partial_files(const std::filesystem::path& folder);

/// Deletes a run's own files, among them the figures named, and nothing else.
void remove_run(const std::filesystem::path& folder, const std::vector<std::string>& figures);

/// Sixteen hexadecimal digits.
std::string digest_of(std::string_view bytes);

}  // namespace lexigrow
