#pragma once

#include <stdexcept>

namespace lexigrow {

/// A bad command line or scenario, found before any work is done.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace lexigrow
