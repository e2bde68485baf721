#pragma once

#include <functional>
#include <memory>

#include "base/log.h"

namespace lexigrow {

/// Standard error: messages made safe for a terminal and, if it is one, a progress bar under them.
class Console : public Observer {
 public:
  Console();
  ~Console() override;

  void info(std::string_view message) override;
  void warn(std::string_view message) override;
  void error(std::string_view message);
  void progress(double fraction, std::string_view label) override;
  void end_progress() override;
  void begin_training() override { on_training(); }

  /// Leaves only warnings and errors.
  void be_quiet();

  std::function<void()> on_training = [] {};

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The program's one.
Console& console();

}  // namespace lexigrow
