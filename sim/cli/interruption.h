#pragma once

#include <memory>
#include <string>

namespace lexigrow {

/// While it lives, Ctrl-C or SIGTERM ends the program at once, with 128 plus the signal's number,
/// after printing `farewell`. That is safe at any moment, because files appear whole or not at all.
class Interruption {
 public:
  explicit Interruption(std::string farewell);
  ~Interruption();

  void set_farewell(std::string farewell);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lexigrow
