#pragma once

#include "base/text_table.h"
#include "sim/analysis/study.h"

/// The report's tables of what the learners know and predict, at the first run's last month.
namespace lexigrow {

TextTable learning_table(const Results& results);
TextTable prediction_table(const Results& results);
TextTable coefficients_table(const Results& results);
/// The words whose simulated ages are furthest from the children's.
TextTable misses_table(const Results& results);
TextTable growth_table(const Results& results);

}  // namespace lexigrow
