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

/// A group is bound by every group above it.
double control_group_limit(const fs::path& root) {
  double least = HUGE_VAL;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const auto fields = split(line, ':');
    if (fields.size() != 3 || (!fields[1].empty() && fields[1] != "memory")) continue;
    fs::path group = root / "sys/fs/cgroup" / fields[1];
    for (const fs::path& step : fs::path(fields[2])) {
      group /= step.relative_path();
      for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
        std::string text;
        std::ifstream(group / name) >> text;
        least = std::min(least, limit_in(text));
      }
    }
  }
  return least;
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
  return std::min({least, control_group_limit(root), slurm_limit()});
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
