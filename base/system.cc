#include "base/system.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "base/platform.h"
#include "base/text.h"

namespace lexigrow::system {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStampAttribute = "user.lexigrow";

double limit_in(std::string_view text) {
  const double limit = parse_number(text).value_or(0);
  return limit > 0 ? limit : HUGE_VAL;
}

double limit_in_variable(const char* name) {
  const char* const value = std::getenv(name);
  return limit_in(value == nullptr ? "" : value);
}

/// The least that `limit(folder)` gives for this process's control groups of a `controller`, and
/// for every group above those.
template <class Limit>
double control_group_limit(const fs::path& root, std::string_view controller, const Limit& limit) {
  double least = HUGE_VAL;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const auto fields = split(line, ':');
    if (fields.size() != 3) continue;
    const auto controllers = split(fields[1], ',');
    if (!fields[1].empty() && std::count(controllers.begin(), controllers.end(), controller) == 0)
      continue;
    fs::path group = root / "sys/fs/cgroup" / fields[1];
    for (const fs::path& step : fs::path(fields[2]))
      least = std::fmin(least, limit(group /= step.relative_path()));
  }
  return least;
}

/// The number at this place in a file, counted from 0.
double limit_in_file(const fs::path& file, int place = 0) {
  std::string text;
  std::ifstream stream(file);
  for (int i = 0; i <= place; ++i) stream >> text;
  return limit_in(text);
}

double memory_of_group(const fs::path& group) {
  return std::min(limit_in_file(group / "memory.max"),
                  limit_in_file(group / "memory.limit_in_bytes"));
}

/// A quota of time in each period. NaN if the group has neither file.
double cores_of_group(const fs::path& group) {
  return std::fmin(
      limit_in_file(group / "cpu.max") / limit_in_file(group / "cpu.max", 1),
      limit_in_file(group / "cpu.cfs_quota_us") / limit_in_file(group / "cpu.cfs_period_us"));
}

double slurm_limit() {
  double cores =
      std::min(limit_in_variable("SLURM_CPUS_PER_TASK"), limit_in_variable("SLURM_CPUS_ON_NODE"));
  if (std::isinf(cores)) cores = platform::available_cores();
  return (1 << 20) * std::min(limit_in_variable("SLURM_MEM_PER_NODE"),
                              limit_in_variable("SLURM_MEM_PER_CPU") * cores);
}

std::string stamp_of(const fs::path& file) {
  return fmt::format("{} {}", fs::file_size(file),
                     fs::last_write_time(file).time_since_epoch().count());
}

}  // namespace

double available_memory(const fs::path& root) {
  double least =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min<double>(least, limit.rlim_cur);
  }
  return std::min({least, control_group_limit(root, "memory", memory_of_group), slurm_limit()});
}

int available_cores(const fs::path& root) {
  return static_cast<int>(std::ceil(std::min({static_cast<double>(platform::available_cores()),
                                              limit_in_variable("SLURM_CPUS_PER_TASK"),
                                              control_group_limit(root, "cpu", cores_of_group)})));
}

double available_disk(fs::path path) {
  std::error_code error;
  for (path = fs::absolute(path); !fs::exists(path, error) && path.has_relative_path();)
    path = path.parent_path();
  const fs::space_info space = fs::space(path, error);
  return error || space.capacity == 0 ? HUGE_VAL : static_cast<double>(space.available);
}

bool sync_folder(const fs::path& folder) {
  const int descriptor = ::open((folder / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return errno == EACCES;  // a folder may be writable and not readable
  const int cause = platform::sync(descriptor) ? 0 : errno;
  ::close(descriptor);
  errno = cause;
  return cause != EIO && cause != ENOSPC && cause != EDQUOT;  // the rest mean "not supported"
}

bool await_standard_input() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return ::poll(&input, 1, 100) > 0;
}

bool try_lock(int descriptor, bool shared) {
  return ::flock(descriptor, (shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void stamp(const fs::path& file) { platform::set_attribute(file, kStampAttribute, stamp_of(file)); }

bool is_stamped(const fs::path& file) {
  const std::string expected = stamp_of(file);
  return platform::attribute(file, kStampAttribute, expected.size()) == expected;
}

}  // namespace lexigrow::system
