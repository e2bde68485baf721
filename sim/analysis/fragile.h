#pragma once

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "sim/analysis/correlations.h"

namespace lexigrow {

/// The correlations with age of acquisition that one word carries.
class FragileCorrelations {
 public:
  void note(const std::string& variant, const CorrelationRow& row, bool is_last_month) {
    if (row.carried_by.empty() || !row.too_little_speech.empty() || row.topic.against != kAoa)
      return;
    ++count_;
    const Topic& topic = row.topic;
    const Rank rank{is_last_month, topic.word_class == "nouns" || topic.word_class == "verbs",
                    !std::isnan(topic.threshold), topic.month,
                    std::abs(row.value.r.estimate - row.value.r_without)};
    auto& [best, text] = by_word_[row.carried_by];
    if (!text.empty() && rank <= best) return;
    best = rank;
    text = fmt::format(
        "one word carries a correlation: for {} at month {}{}, r of {}{} with AoA is {:.2f}, "
        "but {:.2f} without '{}'",
        topic.word_class, topic.month, variant.empty() ? "" : " in " + variant, topic.measure,
        std::isnan(topic.threshold) ? "" : fmt::format(" (θ {})", topic.threshold),
        row.value.r.estimate, row.value.r_without, row.carried_by);
  }

  /// The few that matter most: at the end of a run, and for the classes that the paper studies.
  [[nodiscard]] std::vector<std::string> warnings() const {
    std::set<std::pair<Rank, std::string>, std::greater<>> ranked;
    for (const auto& entry : by_word_) ranked.insert(entry.second);
    std::vector<std::string> texts;
    for (const auto& [rank, text] : ranked) {
      const bool is_headline = std::get<0>(rank) && std::get<1>(rank) && std::get<2>(rank);
      if (texts.empty() || (texts.size() < 3 && is_headline)) texts.push_back(text);
    }
    if (count_ > texts.size()) {
      texts.back() += fmt::format("; influential_word in correlations.csv marks {} more",
                                  count_ - texts.size());
    }
    return texts;
  }

 private:
  using Rank = std::tuple<bool, bool, bool, int, double>;
  std::size_t count_ = 0;
  std::map<std::string, std::pair<Rank, std::string>> by_word_;
};

}  // namespace lexigrow
