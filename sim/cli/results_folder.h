#pragma once

#include <filesystem>

#include "sim/analysis/study.h"
#include "sim/cli/commands.h"

/// What `run` and `report` both do to a folder of results.
namespace lexigrow {

/// Throws DataError if writing results in `folder` would replace anything.
void require_unused(const std::filesystem::path& folder, const char* remedy);

/// Removes the results that a folder holds, and nothing else.
void clear_results(const std::filesystem::path& folder);

/// Throws DataError if rebuilding the tables would lose a user's edits to matches.csv.
void protect_edited_matches(const std::filesystem::path& folder, const Manifest& stored,
                            const Settings& settings);

/// Writes the tables, the report and last the manifest, then prints the main results.
void publish(const Study& study, Manifest manifest, const std::filesystem::path& folder,
             int threads);

/// Each variant's norms, for Manifest::inputs. Reads them if they have not been read.
void note_norms(Manifest& manifest, Yardsticks& yardsticks);

}  // namespace lexigrow
