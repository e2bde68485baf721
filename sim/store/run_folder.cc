#include "sim/store/run_folder.h"

#include <fmt/core.h>
#include <sys/file.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "replay/error.h"
#include "sim/output/output_file.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

constexpr std::array kSubfolders = {"snapshots", "records", "figures"};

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

bool is_own_file(const fs::path& path) {
  constexpr std::array kPatterns = {"month-#.lxs", "resume-#.lxs", "month-#-*.lxr", "summary.lxr",
                                    "norms-*.lxr"};
  return std::any_of(kPatterns.begin(), kPatterns.end(), [&](const char* pattern) {
    return has_pattern(path.filename().native(), pattern);
  });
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
std::vector<fs::path> own_folders(const fs::path& folder) {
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
  fs::create_directories(snapshots_);
  fs::create_directories(records_);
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
      if (!is_own_file(path)) continue;
      const fs::path partial = (to / path.filename()).concat(kPartialSuffix);
      fs::copy_file(path, partial, fs::copy_options::overwrite_existing);
      fs::rename(partial, to / path.filename());
    }
  }
}

FolderLock::FolderLock(const fs::path& folder) {
  fs::create_directories(folder);
  std::FILE* const opened = std::fopen((folder / ".lexigrow-lock").c_str(), "ae");
  if (opened != nullptr) file_.reset(opened, std::fclose);
  // A cluster's file system may have no locks at all; that must not stop the run.
  if (opened != nullptr &&
      (::flock(fileno(opened), LOCK_EX | LOCK_NB) == 0 || errno == ENOLCK || errno == ENOSYS)) {
    return;
  }
  const int cause = errno;
  throw DataError(cause == EWOULDBLOCK
                      ? fmt::format("another lexigrow process is writing to {}; wait for it, or "
                                    "choose another --out",
                                    folder.string())
                      : fmt::format("cannot write in {}: {}", folder.string(),
                                    std::generic_category().message(cause)));
}

fs::path stored_norms_path(const fs::path& folder, const std::string& key) {
  return folder / "records" / ("norms-" + key + ".lxr");
}

std::string first_collision(const fs::path& folder) {
  std::vector<const char*> names = {"manifest.json"};
  names.insert(names.end(), kResultFiles.begin(), kResultFiles.end());
  for (const char* name : names) {
    if (fs::exists(fs::symlink_status(folder / name))) return name;
  }
  for (const char* name : kSubfolders) {
    if (fs::exists(folder / name) && !fs::is_empty(folder / name)) return name;
  }
  return {};
}

void remove_partial_files(const fs::path& folder) {
  std::vector<fs::path> folders = own_folders(folder);
  folders.push_back(folder);
  for (const fs::path& place : folders) {
    for (const fs::path& path : list(place)) {
      if (path.native().ends_with(kPartialSuffix)) fs::remove(path);
    }
  }
}

void remove_run(const fs::path& folder, const std::vector<std::string>& figures) {
  remove_partial_files(folder);
  for (const char* name : kResultFiles) fs::remove(folder / name);
  for (const std::string& name : figures)
    fs::remove(folder / "figures" / fs::path(name).filename());
  for (const fs::path& place : own_folders(folder)) {
    for (const fs::path& path : list(place)) {
      if (is_own_file(path)) fs::remove(path);
    }
    std::error_code not_empty;
    if (fs::is_directory(fs::symlink_status(place))) fs::remove(place, not_empty);
  }
  fs::remove(folder / "manifest.json");
}

std::string digest_of(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

}  // namespace lexigrow
