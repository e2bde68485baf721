
#include "sim/cli/commands.h"

namespace lexigrow {

std::vector<Assignment> Arguments::overrides() const {
  std::vector<Assignment> assignments;
  for (const auto& [key, value] : kDemoSettings) {
    if (demo) assignments.emplace_back(key, std::to_string(value));
  }
  if (!corpus.empty()) assignments.push_back(assign_texts("corpus.paths", corpus));
  if (!norms.empty()) assignments.push_back(assign_texts("norms.path", norms));
  for (const std::string& text : sets) assignments.push_back(parse_assignment(text));
  return assignments;
}

}  // namespace lexigrow
