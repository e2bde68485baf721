#pragma once

#include <string>
#include <vector>

#include "sim/analysis/run_records.h"

namespace lexigrow {

std::vector<LearningRow> learning_at(const Checkpoint& checkpoint, const WordList& list);

inline constexpr const char* kSaturated = "saturated";
inline constexpr const char* kNearChance = "near_chance";

/// Why there is too little speech for a measure: one of those two, or else empty.
std::string too_little_speech(const MeasureSpec& spec, const Checkpoint& checkpoint,
                              const std::vector<LearningRow>& learning);

}  // namespace lexigrow
