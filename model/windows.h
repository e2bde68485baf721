#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "model/learner_config.h"
#include "model/random.h"
#include "model/vocabulary.h"

namespace lexigrow {

/// How far each token looks for its contexts. All of a learner's models see the same windows.
class Windows {
 public:
  explicit Windows(const LearnerConfig& config)
      : config_(config), key_(random_key(config.seed, "windows")) {}

  /// For each word, in the order of their ids.
  void add_word(std::string_view word) { is_verb_.push_back(config_.verbs.contains(word)); }
  [[nodiscard]] std::size_t words() const { return is_verb_.size(); }
  void set_month(int month) { window_ = config_.window.at(month); }

  /// Of the token that is `position`th in all the speech.
  [[nodiscard]] std::size_t reach(WordId word, std::uint64_t position) const {
    const std::size_t widest =
        config_.verb_window > 0 && is_verb_[word] ? config_.verb_window : window_;
    return config_.dynamic_window ? 1 + scale_below(random_at(key_, position), widest) : widest;
  }

 private:
  const LearnerConfig& config_;
  std::uint64_t key_;
  int window_ = 1;
  std::vector<bool> is_verb_;
};

/// Calls `visit(i, j)` for each token i of an utterance and each other token j within `reach(i)`.
template <class Reach, class Visit>
void for_each_pair(std::size_t length, const Reach& reach, const Visit& visit) {
  for (std::size_t i = 0; i < length; ++i) {
    const std::size_t window = reach(i);
    for (std::size_t j = i - std::min(i, window); j < i; ++j) visit(i, j);
    for (std::size_t j = i + 1; j < std::min(length, i + window + 1); ++j) visit(i, j);
  }
}

}  // namespace lexigrow
