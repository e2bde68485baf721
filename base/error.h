#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace lexigrow {

/// Bad data or failed I/O. The message says where, why and, where there is one, the remedy.
class DataError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  DataError(const std::string& file, std::size_t line, const std::string& cause)
      : std::runtime_error(file + ":" + std::to_string(line) + ": " + cause) {}
};

/// A bad command line or scenario, found before any work is done.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace lexigrow
