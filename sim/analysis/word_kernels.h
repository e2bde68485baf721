#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sim/analysis/checkpoint.h"
#include "sim/statistics/kernel_ridge.h"

/// How alike some admitted words of a list are.
namespace lexigrow {

/// Places in `words`.
std::map<std::string, Words> places_by_class(const WordList& list, const Words& words);

/// By their positions, as a mean over the models that have vectors for them. Words of one class or
/// of like frequency count as more alike.
std::optional<Kernel> vector_kernel(const Moment& moment, const WordList& list, const Words& words);

/// By the ages at which they are heard more than usual.
Kernel trajectory_kernel(std::span<const Checkpoint> so_far, const Words& words);

/// Places in `words`, by class and by fifth of that class's frequencies.
std::vector<Words> frequency_bands(const Checkpoint& checkpoint, const WordList& list,
                                   const Words& words);

}  // namespace lexigrow
