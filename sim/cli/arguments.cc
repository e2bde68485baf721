
#include "sim/cli/commands.h"

namespace lexigrow {

std::vector<Assignment> Arguments::overrides() const {
  std::vector<Assignment> assignments;
  if (demo) assignments.emplace_back("synthetic.tokens", std::to_string(kDemoTokens));
  if (!corpus.empty()) assignments.push_back(assign_texts("corpus.paths", corpus));
  if (!norms.empty()) assignments.push_back(assign_texts("norms.path", norms));
  for (const std::string& text : sets) assignments.push_back(parse_assignment(text));
  return assignments;
}

}  // namespace lexigrow
