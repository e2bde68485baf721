#pragma once

#include <string_view>

/// Everything that goes to standard error. Messages are made safe for a terminal, and may come
/// from any thread.
namespace lexigrow::log {

void info(std::string_view message);
void warn(std::string_view message);
void error(std::string_view message);

/// Leaves only warnings and errors.
void be_quiet();

/// Draws a progress bar under the messages, if standard error is a terminal. A negative `fraction`
/// means that the total is not known.
void progress(double fraction, std::string_view label);
void end_progress();

}  // namespace lexigrow::log
