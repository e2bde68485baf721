#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace lexigrow {

using TokenId = std::uint32_t;

/// Gives each distinct text an id. Safe to share between threads; ids then depend on timing, so
/// no result may depend on their order.
class Lexicon {
 public:
  TokenId intern(std::string_view text) {
    const std::lock_guard lock(mutex_);
    if (const auto known = ids_.find(text); known != ids_.end()) return known->second;
    const auto id = static_cast<TokenId>(texts_.size());
    ids_.emplace(texts_.emplace_back(text), id);
    return id;
  }

  /// The reference lasts as long as the lexicon.
  [[nodiscard]] const std::string& text(TokenId id) const {
    const std::lock_guard lock(mutex_);
    return texts_[id];
  }

  [[nodiscard]] std::size_t size() const {
    const std::lock_guard lock(mutex_);
    return texts_.size();
  }

 private:
  mutable std::mutex mutex_;
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, TokenId> ids_;
};

}  // namespace lexigrow
