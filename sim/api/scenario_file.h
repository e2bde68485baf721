#pragma once

#include <filesystem>
#include <string>

#include "sim/store/manifest.h"

namespace lexigrow {

/// The text of a scenario that repeats a run from `folder`, with the digests of its inputs.
std::string scenario_file(const Manifest& manifest, const std::filesystem::path& folder);

/// Compares the digests in `manifest` with those that its scenario expects. Throws DataError if a
/// file has changed, and warns of one that stands in another's place with other contents.
/// Inputs in `done` are passed over, and the others are added to it.
void check_inputs(const Manifest& manifest, std::set<std::string>& done);

}  // namespace lexigrow
