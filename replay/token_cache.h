#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "replay/lexicon.h"
#include "replay/text.h"

namespace lexigrow {

/// Remembers the tokens that each written item gives, so that an item is analysed once however
/// often it occurs. One per thread and kind of item.
class TokenCache {
 public:
  explicit TokenCache(Lexicon& lexicon) : lexicon_(lexicon) {}

  /// Appends the tokens of `item`. `analyse(item)` returns them as texts, and must be pure.
  template <class Analyse>
  void append(std::string_view item, std::vector<TokenId>& tokens, const Analyse& analyse) {
    auto known = spans_.find(absl::string_view(item.data(), item.size()));
    if (known == spans_.end()) {
      const auto start = static_cast<std::uint32_t>(ids_.size());
      for (const std::string& text : analyse(item)) {
        if (!text.empty()) ids_.push_back(lexicon_.intern(normalise(text)));
      }
      known =
          spans_.emplace(std::string(item), Span{start, static_cast<std::uint32_t>(ids_.size())})
              .first;
    }
    for (auto at = known->second.start; at < known->second.end; ++at) tokens.push_back(ids_[at]);
  }

 private:
  struct Span {
    std::uint32_t start;
    std::uint32_t end;
  };

  Lexicon& lexicon_;
  absl::flat_hash_map<std::string, Span> spans_;
  std::vector<TokenId> ids_;
};

}  // namespace lexigrow
