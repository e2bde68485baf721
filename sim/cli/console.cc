#include "sim/cli/console.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <mutex>

#include "base/escape.h"

namespace lexigrow {

struct Console::State {
  void erase_bar() {
    if (std::exchange(has_bar, false)) std::fputs("\r\x1b[K", stderr);
  }

  void write(spdlog::level::level_enum level, std::string_view message) {
    const std::lock_guard lock(mutex);
    erase_bar();
    logger.log(level, for_terminal(message));
  }

  std::mutex mutex;
  spdlog::logger logger{"lexigrow", std::make_shared<spdlog::sinks::stderr_color_sink_st>()};
  bool draws_bars = ::isatty(STDERR_FILENO) != 0;
  bool has_bar = false;
  std::chrono::steady_clock::time_point drawn;
};

Console::Console() : state_(std::make_unique<State>()) { state_->logger.set_pattern("%^%l:%$ %v"); }
Console::~Console() = default;

void Console::info(std::string_view message) { state_->write(spdlog::level::info, message); }
void Console::warn(std::string_view message) { state_->write(spdlog::level::warn, message); }
void Console::error(std::string_view message) { state_->write(spdlog::level::err, message); }

void Console::be_quiet() {
  const std::lock_guard lock(state_->mutex);
  state_->logger.set_level(spdlog::level::warn);
  state_->draws_bars = false;
}

void Console::progress(double fraction, std::string_view label) {
  State& out = *state_;
  const std::lock_guard lock(out.mutex);
  const auto now = std::chrono::steady_clock::now();
  if (!out.draws_bars || (out.has_bar && now - out.drawn < std::chrono::milliseconds(80))) return;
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
