#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "model/matrix.h"

namespace lexigrow::simd {

inline constexpr std::size_t kMostNegatives = 255;

struct Step {
  std::uint32_t word;
  std::uint32_t context;
  float rate;
};

/// The context and the negatives, padded to the kernel's group of eight.
constexpr std::size_t targets_per_step(std::size_t negatives) { return (negatives + 8) / 8 * 8; }

/// Takes the steps in order. Each has `width` entries in `targets`: its context, then its
/// negatives. A negative equal to the context is skipped, so the context also serves as padding.
///
/// With w the word's vector, each target c has the gain g = rate (label - sigmoid(w.c)), all taken
/// before any update. Then, target by target, w's gradient gains g c and c gains g w.
/// `errors` receives each step's 1 - sigmoid(w.context).
void train_steps(Matrix& words, Matrix& contexts, std::span<const Step> steps,
                 const std::uint32_t* targets, std::size_t width, float* errors);

}  // namespace lexigrow::simd
