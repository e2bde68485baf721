#pragma once

#include <any>
#include <map>
#include <mutex>
#include <string>

namespace lexigrow {

/// Results by name, each worked out once. Threads may use it at once.
class Memo {
 public:
  /// What `make` returned when it was first called for `key`. It lasts as long as the Memo.
  template <class Make>
  const auto& get(const std::string& key, const Make& make) {
    std::unique_lock lock(mutex_);
    auto found = results_.find(key);
    if (found == results_.end()) {
      lock.unlock();
      auto made = make();
      lock.lock();
      found = results_.try_emplace(key, std::move(made)).first;
    }
    return std::any_cast<const decltype(make())&>(found->second);
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::any> results_;
};

}  // namespace lexigrow
