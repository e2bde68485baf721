#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

/// The path of an unnamed temporary file that now holds these bytes.
inline std::string temporary_file(std::string_view bytes) {
  static std::FILE* const file = std::tmpfile();
  if (file == nullptr) std::abort();
  const int descriptor = fileno(file);
  // On macOS, whoever opens the path shares this descriptor's position.
  if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes.data(), bytes.size(), 0) < 0 ||
      lseek(descriptor, 0, SEEK_SET) != 0)
    std::abort();
  return "/dev/fd/" + std::to_string(descriptor);
}
