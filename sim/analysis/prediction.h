#pragma once

#include <string>
#include <vector>

#include "sim/analysis/run_records.h"

namespace lexigrow {

struct PredictionRow {
  int month = 0;
  std::string word_class;
  std::string model;
  std::size_t n = 0;
  double r2 = kNoValue;
};

/// How well each model predicts the ages of held-out words, for every class. docs/method.md lists
/// the models; all are scored on the same words.
std::vector<PredictionRow> predict_at(const Checkpoint& checkpoint, const WordList& list);

}  // namespace lexigrow
