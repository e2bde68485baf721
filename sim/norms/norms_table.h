#pragma once

#include "io/table_reader.h"
#include "sim/norms/norms.h"

namespace lexigrow {

/// Adds one file's items and notes to `norms`. The header says which layout it has.
void read_norms_table(TableReader table, const NormsOptions& options, Norms& norms);

}  // namespace lexigrow
