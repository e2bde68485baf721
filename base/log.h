#pragma once

#include <string_view>

/// What the libraries have to say while they work. They print nothing: it goes to the Observer of
/// the calling thread, if there is one.
namespace lexigrow {

/// Its functions may be called from several threads at once.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void info(std::string_view /*message*/) {}
  virtual void warn(std::string_view /*message*/) {}
  /// A negative `fraction` means that the total is not known. Throwing stops the work, and leaves
  /// a run that can be resumed.
  virtual void progress(double /*fraction*/, std::string_view /*label*/) {}
  virtual void end_progress() {}
  /// A run has passed its checks, and from now on can be resumed if it is interrupted.
  virtual void begin_training() {}
};

namespace log {

/// Gives this thread an observer for as long as it lives.
class Scope {
 public:
  explicit Scope(Observer& observer);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope();

 private:
  Observer* before_;
};

Observer& observer();

inline void info(std::string_view message) { observer().info(message); }
inline void warn(std::string_view message) { observer().warn(message); }
inline void progress(double fraction, std::string_view label) {
  observer().progress(fraction, label);
}
inline void end_progress() { observer().end_progress(); }

}  // namespace log
}  // namespace lexigrow
