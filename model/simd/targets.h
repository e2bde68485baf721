#pragma once

#include <string>
#include <vector>

/// Every kernel in this folder is written once, compiled for each instruction set by Highway, and
/// chosen at run time.
namespace lexigrow::simd {

/// The instruction sets that both this build and this processor have, best first.
std::vector<std::string> available_targets();

/// Makes every kernel use one of those. Call it before any learning starts.
/// Throws std::invalid_argument for any other name.
void use_target(const std::string& name);

std::string current_target();

}  // namespace lexigrow::simd
