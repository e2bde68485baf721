#include "sim/cli/console.h"

#include <fmt/format.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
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

  spdlog::logger logger{"", std::make_shared<spdlog::sinks::stderr_color_sink_st>()};
  std::mutex mutex;
  bool is_terminal = ::isatty(STDERR_FILENO) != 0;
  bool has_bar = false;
  std::chrono::steady_clock::time_point drawn;
};

Console::Console() : state_(std::make_unique<State>()) { state_->logger.set_pattern("%^%l:%$ %v"); }
Console::~Console() = default;

void Console::say(Severity level, std::string_view message) {
  const auto severity = static_cast<spdlog::level::level_enum>(level);
  if (!state_->logger.should_log(severity)) return;
  const std::lock_guard lock(state_->mutex);
  state_->erase_bar();
  state_->logger.log(severity, "{}", for_terminal(message));
}

void Console::show_from(Severity least) {
  state_->logger.set_level(static_cast<spdlog::level::level_enum>(least));
}

void Console::always_show_progress() { state_->is_terminal = true; }

void Console::progress(double fraction, std::string_view label) {
  State& out = *state_;
  const std::lock_guard lock(out.mutex);
  const auto now = std::chrono::steady_clock::now();
  if (!out.is_terminal || !out.logger.should_log(spdlog::level::info) ||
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
