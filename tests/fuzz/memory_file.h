#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <string_view>

/// The path of a file in memory that now holds these bytes.
inline std::string memory_file(std::string_view bytes) {
  static const int descriptor = memfd_create("fuzz", 0);
  if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes.data(), bytes.size(), 0) < 0)
    std::abort();
  return "/proc/self/fd/" + std::to_string(descriptor);
}
