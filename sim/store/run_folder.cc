#include "sim/store/run_folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/file_changes.h"
#include "io/output_file.h"
#include "sim/store/array_file.h"
#include "sim/store/records.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

constexpr std::array kSubfolders = {"snapshots", "records"};
constexpr const char* kSharedPattern = "shared-*.lxr";

std::vector<fs::path> list(const fs::path& folder) {
  std::error_code absent;
  return {fs::directory_iterator(folder, absent), fs::directory_iterator()};
}

/// Whether a name has this pattern, in which # is a run of digits and * one of hexadecimal digits.
bool has_pattern(std::string_view name, std::string_view pattern) {
  for (const char wanted : pattern) {
    std::size_t length = name.starts_with(wanted) ? 1 : 0;
    if (wanted == '#' || wanted == '*') {
      length = name.find_first_not_of(wanted == '#' ? "0123456789" : "0123456789abcdef");
    }
    if (length == 0 || name.empty()) return false;
    name.remove_prefix(std::min(length, name.size()));
  }
  return name.empty();
}

std::map<int, fs::path> by_month(const fs::path& folder, const std::string& prefix) {
  std::map<int, fs::path> found;
  for (const fs::path& path : list(folder)) {
    const std::string name = path.filename();
    if (name.size() <= prefix.size() + 8 && has_pattern(name, prefix + "#.lxs")) {
      found[std::stoi(name.substr(prefix.size()))] = path;
    }
  }
  return found;
}

/// The folders in which a run writes, innermost first, without the top one.
std::vector<fs::path> inner_folders(const fs::path& folder) {
  std::vector<fs::path> folders;
  for (const char* name : kSubfolders) {
    for (const fs::path& path : list(folder / name)) {
      if (has_pattern(path.filename().native(), "run-#")) folders.push_back(path);
    }
    folders.push_back(folder / name);
  }
  return folders;
}

}  // namespace

RunFiles::RunFiles(const fs::path& folder, const Plan& plan, const Run& run)
    : snapshots_(folder / "snapshots"),
      records_(folder / "records" / fmt::format("run-{:03}", run.number)) {
  if (plan.runs.size() > 1) snapshots_ /= records_.filename();
}

void RunFiles::create() const {
  make_folder(snapshots_);
  make_folder(records_);
}

fs::path RunFiles::snapshot(int month) const {
  return snapshots_ / fmt::format("month-{:03}.lxs", month);
}

fs::path RunFiles::resume_point(int month) const {
  return records_ / fmt::format("resume-{:03}.lxs", month);
}

fs::path RunFiles::record(int month, const std::string& key) const {
  return records_ / fmt::format("month-{:03}-{}.lxr", month, key);
}

fs::path RunFiles::summary() const { return records_ / "summary.lxr"; }

std::map<int, fs::path> RunFiles::snapshots() const { return by_month(snapshots_, "month-"); }
std::map<int, fs::path> RunFiles::resume_points() const { return by_month(records_, "resume-"); }

void RunFiles::copy_from(const RunFiles& other) const {
  create();
  for (const auto& [from, to] :
       {std::pair(other.snapshots_, snapshots_), std::pair(other.records_, records_)}) {
    for (const fs::path& path : list(from)) {
      if (is_stored_file(path)) copy_whole_file(path, to / path.filename());
    }
  }
}

std::optional<int> RunFiles::unfinished_after() const {
  const auto stored = snapshots();
  if (stored.empty() || !fs::exists(summary())) return std::nullopt;
  const int last = read_summary(summary()).months.back();
  return stored.rbegin()->first > last ? std::optional(last) : std::nullopt;
}

void RunFiles::remove_records(int month) const {
  const std::string prefix = fmt::format("month-{:03}-", month);
  for (const fs::path& path : list(records_)) {
    if (is_stored_file(path) && path.filename().native().starts_with(prefix)) fs::remove(path);
  }
}

fs::path stored_copy_path(const fs::path& folder, const char* kind, const std::string& key) {
  return folder / "records" / fmt::format("{}-{}.lxr", kind, key);
}

fs::path shared_record_beside(const fs::path& record, const std::string& name) {
  return record.parent_path().parent_path() / fmt::format("shared-{}.lxr", name);
}

void copy_shared_records(const fs::path& from, const fs::path& to) {
  for (const fs::path& path : list(from / "records")) {
    const fs::path copy = to / "records" / path.filename();
    if (has_pattern(path.filename().native(), kSharedPattern) && !fs::exists(copy))
      copy_whole_file(path, copy);
  }
}

bool is_stored_file(const fs::path& path) {
  constexpr std::array kPatterns = {"month-#.lxs", "resume-#.lxs", "month-#-*.lxr", "summary.lxr",
                                    "norms-*.lxr", "file-*.lxr",   "words-*.lxr",   kSharedPattern};
  return std::any_of(kPatterns.begin(), kPatterns.end(), [&](const char* pattern) {
    return has_pattern(path.filename().native(), pattern);
  });
}

std::vector<std::string> stored_files(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::path& place : inner_folders(folder)) {
    for (const fs::path& path : list(place)) {
      if (is_stored_file(path)) names.push_back(path.lexically_relative(folder));
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

bool has_snapshots(const fs::path& folder) {
  const std::vector<std::string> names = stored_files(folder);
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    return name.ends_with(".lxs") && is_array_file(folder / name);
  });
}

void remove_empty_folders(const fs::path& folder) {
  for (const fs::path& place : inner_folders(folder)) {
    std::error_code not_empty;
    if (fs::is_directory(fs::symlink_status(place))) fs::remove(place, not_empty);
  }
}

void remove_partial_files(const fs::path& folder) {
  remove_set_aside(folder);
  remove_set_aside(folder / "figures");
  for (const fs::path& place : inner_folders(folder)) {
    remove_set_aside(place);
    for (const fs::path& path : list(place)) {
      if (path.native().ends_with(kPartialSuffix)) fs::remove(path);
    }
  }
}

}  // namespace lexigrow
