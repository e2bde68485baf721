#pragma once

#include "model/sparse.h"
#include "model/vocabulary.h"

namespace lexigrow {

/// max(0, log(P(w,c) / (P(w) P'(c))) - log(shift)) over the admitted words, by Row, with marginals
/// from those words alone. P' is the contexts' distribution raised to `context_smoothing` and
/// normalised again (Levy, Goldberg & Dagan 2015).
Sparse<float> ppmi(const Counts& counts, const WordTallies& tallies, double context_smoothing,
                   double shift);

}  // namespace lexigrow
