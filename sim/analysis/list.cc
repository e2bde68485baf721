#include "sim/analysis/analysis.h"

namespace lexigrow {

// Findings are given in this order.
ClonedList<Analysis> listed_analyses() {
  ClonedList<Analysis> analyses;
  LEXIGROW_ADD(analyses, learning_analysis);
  LEXIGROW_ADD(analyses, correlation_analysis);
  LEXIGROW_ADD(analyses, prediction_analysis);
  LEXIGROW_ADD(analyses, growth_analysis);
  LEXIGROW_ADD(analyses, vocabulary_analysis);
  LEXIGROW_ADD(analyses, together_analysis);
  LEXIGROW_ADD(analyses, guesses_analysis);
  LEXIGROW_ADD(analyses, forms_analysis);
  return analyses;
}

}  // namespace lexigrow
