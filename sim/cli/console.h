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

  void say(Severity level, std::string_view message) override;
  void progress(double fraction, std::string_view label) override;
  void end_progress() override;
  void begin_writing(const std::filesystem::path& /*folder*/) override { on_training(); }

  /// Messages below this are not shown. Above kInfo, nor is the bar.
  void show_from(Severity least);

  /// For a program that passes the bar on to its user.
  void always_show_progress();

  std::function<void()> on_training = [] {};

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The program's one.
Console& console();

}  // namespace lexigrow
