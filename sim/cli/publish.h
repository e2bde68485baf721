#pragma once

#include "sim/analysis/study.h"
#include "sim/cli/commands.h"
#include "sim/store/results_folder.h"

/// What `run` and `report` both do to a folder of results.
namespace lexigrow {

/// Makes the tables and the report, puts them in place, and prints the main results.
void publish(const Study& study, Manifest manifest, ResultsFolder& folder, int threads);

/// Each variant's norms, for Manifest::inputs. Reads them if they have not been read.
void note_norms(Manifest& manifest, Yardsticks& yardsticks);

}  // namespace lexigrow
