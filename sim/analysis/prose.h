#pragma once

#include <fmt/ranges.h>

#include <cmath>
#include <string>
#include <vector>

#include "base/text.h"
#include "base/text_table.h"
#include "sim/analysis/checkpoint.h"
#include "sim/statistics/correlation.h"

/// The small parts of the report's sentences.
namespace lexigrow {

inline constexpr const char* kAoa = "aoa";

/// Of a word class, the outcome or a setting: `function_words` is "function words".
inline std::string label_of(const std::string& name) {
  return name == kAllClasses ? "all words"
         : name == kAoa      ? "age of acquisition"
                             : replace_all(name, "_", " ");
}

/// The words of a class, as the subject of a sentence.
inline std::string plural(const std::string& word_class) {
  if (word_class == "other") return "words of the class other";
  return word_class == kAllClasses ? "words" : label_of(word_class);
}

/// To two places, with a true minus sign.
inline std::string coefficient(double value) {
  const std::string size = fixed(std::abs(value), 2);
  return value < 0 && size != "0.00" ? "−" + size : size;
}

/// As in "0.31, 95% CI 0.27 to 0.35".
inline std::string with_interval(const Interval& value) {
  return fmt::format("{}, 95% CI {} to {}", coefficient(value.estimate), coefficient(value.low),
                     coefficient(value.high));
}

/// The same for a gain or a difference, with a sign before it.
inline std::string as_change(const Interval& value) {
  return (value.estimate >= 0.005 ? "+" : "") + with_interval(value);
}

inline std::string in_quotes(const std::string& name) { return "“" + name + "”"; }

inline std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
  return text;
}

/// As in "a, b and c". Beyond `most`, the rest are counted.
inline std::string listing(std::vector<std::string> names, std::size_t most = SIZE_MAX) {
  if (const std::size_t all = names.size(); all > most) {
    names.resize(most - 1);
    names.push_back(fmt::format("{} others", all - names.size()));
  }
  if (names.size() < 2) return names.empty() ? "" : names.front();
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

inline const char* when_learnt(int direction) { return direction > 0 ? "later" : "earlier"; }

}  // namespace lexigrow
