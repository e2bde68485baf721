#pragma once

#include <string>
#include <vector>

#include "sim/analysis/run_records.h"

namespace lexigrow {

/// Whether a model puts words of one kind together.
struct LearningRow {
  static constexpr std::size_t kNearest = 5;

  int month = 0;
  std::string model;
  std::string labels;  ///< `category` or `word_class`
  std::size_t n = 0;
  double agreement = kNoValue;
  double chance = kNoValue;
  double p = kNoValue;
  std::vector<std::size_t> words;     ///< the `n` of the list that are scored
  std::vector<std::int32_t> nearest;  ///< kNearest places in `words` for each

  [[nodiscard]] bool is_near_chance() const;
};

std::vector<LearningRow> learning_at(const Checkpoint& checkpoint, const WordList& list);

inline constexpr const char* kSaturated = "saturated";
inline constexpr const char* kNearChance = "near_chance";

/// Why there is too little speech for a measure: one of those two, or else empty.
std::string too_little_speech(const MeasureSpec& spec, const Checkpoint& checkpoint,
                              const std::vector<LearningRow>& learning);

}  // namespace lexigrow
