#pragma once

#include <string>

#include "sim/playlist/inputs.h"

namespace lexigrow {

/// Refuses, before anything is written, a run that could not be the experiment that its settings
/// ask for, and warns of settings that this speech leaves without effect. Throws DataError.
void check_experiment(const Variant& variant, int seed, const Speech& speech, const Norms& norms,
                      Lexicon& lexicon);

/// The digest of all that training takes from the norms; empty if it takes nothing.
/// Throws DataError if they lack the words that it needs.
std::string training_digest(const Settings& settings, const Norms& norms);

}  // namespace lexigrow
