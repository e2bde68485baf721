#include "sim/models/model.h"

// Each line names a function that the model's own file defines.
// clang-format off
#define LEXIGROW_MODELS(MODEL) \
  MODEL(skipgram_model) \
  MODEL(svd_model) \
  MODEL(ngram_model)
// clang-format on

namespace lexigrow {

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LEXIGROW_DECLARE(make) std::unique_ptr<Model> make();
LEXIGROW_MODELS(LEXIGROW_DECLARE)

ModelList::ModelList() {
#define LEXIGROW_ADD(make) push_back(make());
  LEXIGROW_MODELS(LEXIGROW_ADD)
}

ModelList& ModelList::operator=(const ModelList& other) { return *this = ModelList(other); }

}  // namespace lexigrow
