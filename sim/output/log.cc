#include "sim/output/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <mutex>

#include "sim/output/escape.h"

namespace lexigrow::log {
namespace {

struct Console {
  Console() { logger.set_pattern("%^%l:%$ %v"); }

  void erase_bar() {
    if (std::exchange(has_bar, false)) std::fputs("\r\x1b[K", stderr);
  }

  std::mutex mutex;
  spdlog::logger logger{"lexigrow", std::make_shared<spdlog::sinks::stderr_color_sink_st>()};
  bool draws_bars = ::isatty(STDERR_FILENO) != 0;
  bool has_bar = false;
  std::chrono::steady_clock::time_point drawn;
};

Console& console() {
  static Console instance;
  return instance;
}

void write(spdlog::level::level_enum level, std::string_view message) {
  const std::lock_guard lock(console().mutex);
  console().erase_bar();
  console().logger.log(level, for_terminal(message));
}

}  // namespace

void info(std::string_view message) { write(spdlog::level::info, message); }
void warn(std::string_view message) { write(spdlog::level::warn, message); }
void error(std::string_view message) { write(spdlog::level::err, message); }

void be_quiet() {
  const std::lock_guard lock(console().mutex);
  console().logger.set_level(spdlog::level::warn);
  console().draws_bars = false;
}

void progress(double fraction, std::string_view label) {
  Console& out = console();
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

void end_progress() {
  const std::lock_guard lock(console().mutex);
  console().erase_bar();
}

}  // namespace lexigrow::log
