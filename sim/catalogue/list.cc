#include "sim/catalogue/model.h"

namespace lexigrow {

ClonedList<Model> listed_models() {
  ClonedList<Model> models;
  LEXIGROW_ADD(models, skipgram_model);
  LEXIGROW_ADD(models, svd_model);
  LEXIGROW_ADD(models, ngram_model);
  return models;
}

}  // namespace lexigrow
