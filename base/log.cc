#include "base/log.h"

#include <utility>

namespace lexigrow::log {
namespace {

thread_local Observer* current = nullptr;

}  // namespace

Scope::Scope(Observer& observer) : before_(std::exchange(current, &observer)) {}
Scope::~Scope() { current = before_; }

Observer& observer() {
  static Observer deaf;
  return current == nullptr ? deaf : *current;
}

}  // namespace lexigrow::log
