#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "model/matrix.h"
#include "model/noise_table.h"

namespace lexigrow::simd {

inline constexpr std::size_t kMostNegatives = 255;

struct Step {
  std::uint32_t word;
  std::uint32_t context;
  float rate;
};

/// Takes the steps in order; the first is pair number `first_pair` of its run, which decides its
/// negatives. A step's targets are its context and its negatives, but not a negative that equals
/// the context.
///
/// With w the word's vector, each target c has the gain g = rate (label - sigmoid(w.c)), all taken
/// before any update. Then, target by target, w gains g c and c gains g times the w of before.
/// `errors` receives each step's 1 - sigmoid(w.context).
void train_steps(Matrix& words, Matrix& contexts, std::span<const Step> steps,
                 const Negatives& negatives, std::uint64_t first_pair, float* errors);

}  // namespace lexigrow::simd
