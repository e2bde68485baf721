#pragma once

#include <string>
#include <vector>

#include "sim/norms/matching.h"

namespace lexigrow {

struct Misfit {
  std::string text;
  std::string word_class = {};  ///< empty if it concerns them all

  /// Forms list many endings and phrases among their function words and other items, so that few
  /// of those are heard matters only to a reader of those classes' results.
  [[nodiscard]] bool concerns_most_users() const {
    return word_class != kFunctionWords && word_class != "other";
  }
};

/// Warnings, each with its likely cause, where the norms do not fit the speech.
/// `as_lemmas` says how the speech was heard.
std::vector<Misfit> describe_misfit(const std::vector<Match>& matches, const Dictionary& dictionary,
                                    bool as_lemmas);

}  // namespace lexigrow
