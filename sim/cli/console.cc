#include "sim/cli/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <utility>

#include "base/escape.h"

namespace lexigrow {

struct Console::State {
  void erase_bar() {
    if (std::exchange(has_bar, false)) std::fputs("\r\x1b[K", stderr);
  }

  /// `colour` is a terminal's code for it.
  void write(const char* level, const char* colour, std::string_view message) {
    const std::lock_guard lock(mutex);
    erase_bar();
    const std::string label =
        is_terminal ? fmt::format("\x1b[{}m{}:\x1b[m", colour, level) : fmt::format("{}:", level);
    std::fputs(fmt::format("{} {}\n", label, for_terminal(message)).c_str(), stderr);
  }

  std::mutex mutex;
  bool is_terminal = ::isatty(STDERR_FILENO) != 0;
  std::atomic<bool> is_quiet = false;
  bool has_bar = false;
  std::chrono::steady_clock::time_point drawn;
};

Console::Console() : state_(std::make_unique<State>()) {}
Console::~Console() = default;

void Console::info(std::string_view message) {
  if (!state_->is_quiet) state_->write("info", "32", message);
}
void Console::warn(std::string_view message) { state_->write("warning", "33;1", message); }
void Console::error(std::string_view message) { state_->write("error", "31;1", message); }

void Console::be_quiet() { state_->is_quiet = true; }

void Console::progress(double fraction, std::string_view label) {
  State& out = *state_;
  const std::lock_guard lock(out.mutex);
  const auto now = std::chrono::steady_clock::now();
  if (!out.is_terminal || out.is_quiet ||
      (out.has_bar && now - out.drawn < std::chrono::milliseconds(80)))
    return;
  constexpr int kWidth = 24;
  const double done = std::clamp(fraction, 0.0, 1.0);
  const std::string bar =
      fraction < 0 ? ""
                   : fmt::format("[{:<{}}] {:3.0f}%  ",
                                 std::string(static_cast<std::size_t>(done * kWidth), '#'), kWidth,
                                 100 * done);
  std::fputs(fmt::format("\r{}{}\x1b[K", bar, for_terminal(label)).c_str(), stderr);
  out.has_bar = true;
  out.drawn = now;
}

void Console::end_progress() {
  const std::lock_guard lock(state_->mutex);
  state_->erase_bar();
}

Console& console() {
  static Console instance;
  return instance;
}

}  // namespace lexigrow
