#include "model/simd/targets.h"

#include <hwy/targets.h>

#include <stdexcept>

namespace lexigrow::simd {
namespace {

/// Found before any is disabled.
const std::vector<std::int64_t>& targets() {
  static const std::vector<std::int64_t> all = hwy::SupportedAndGeneratedTargets();
  return all;
}

}  // namespace

std::vector<std::string> available_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_target(const std::string& name) {
  std::string choices;
  for (const std::int64_t target : targets()) {
    if (name == hwy::TargetName(target)) return hwy::SetSupportedTargetsForTest(target);
    choices.append(" ").append(hwy::TargetName(target));
  }
  throw std::invalid_argument("the instruction set " + name + " is not available; there are" +
                              choices);
}

std::string current_target() {
  return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

}  // namespace lexigrow::simd
