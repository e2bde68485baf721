#pragma once

#include <string>
#include <vector>

#include "sim/analysis/analysis.h"

namespace lexigrow {

inline constexpr const char* kVectorModel = "full+vectors";
/// Vectors can stand in for interactions of the other predictors, so a claim rests on this one.
inline constexpr const char* kStrictVectorModel = "full+interactions+vectors";

/// The same, once the checklist's categories are known.
inline constexpr const char* kCategoryVectorModel = "full+interactions+category+vectors";

struct PredictionRow {
  int month = 0;
  std::string word_class;
  std::string model;
  std::string extends;
  std::size_t n = 0;
  double r2 = kNoValue;
  double mae = kNoValue;
  Interval gain;           ///< in R², over the model that it extends
  double p = kNoValue;     ///< of the vectors, at the last month
  bool is_better = false;  ///< whether its gain may be stated
};

/// A word's held-out age, from the best model over all classes.
struct PredictedRow {
  int month = 0;
  std::string word;
  std::string word_class;
  double aoa = kNoValue;
  Interval predicted;
  std::string model;
};

struct CoefficientRow {
  int month = 0;
  std::string word_class;
  std::string predictor;
  Interval slope;
};

struct Prediction {
  std::vector<PredictionRow> scores;
  std::vector<PredictedRow> words;
  std::vector<CoefficientRow> coefficients;
  std::vector<WordScores> errors;  ///< for the contrasts of each model's R²
};

/// How well each model predicts the ages of held-out words, for every class. docs/method.md lists
/// the models; all are scored on the same words and folds.
Prediction predict_at(const Moment& moment, const WordList& list);

struct PredictedWord : PredictedRow {
  // Each is true if 99% of the words that the model is fitted on are less so.
  bool is_rare = false;
  bool is_unlike = false;  ///< every one of those words, by its vectors
};

/// The fitted words with their held-out ages, and then the list's `asked` words, which must be
/// admitted. `moment` must be the last. There are none if too few words have an age.
std::vector<PredictedWord> predict_asked(const Moment& moment, const WordList& list);

}  // namespace lexigrow
