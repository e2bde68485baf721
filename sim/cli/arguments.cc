#include <algorithm>

#include "sim/cli/commands.h"
#include "sim/scenario/usage_error.h"

namespace lexigrow {

std::vector<Assignment> Arguments::overrides() const {
  std::vector<Assignment> assignments;
  if (demo) assignments.emplace_back("synthetic.tokens", std::to_string(kDemoTokens));
  if (!corpus.empty()) assignments.push_back(assign_texts("corpus.paths", corpus));
  if (!norms.empty()) assignments.push_back(assign_texts("norms.path", norms));
  for (const std::string& text : sets) assignments.push_back(parse_assignment(text));
  return assignments;
}

bool Arguments::overrides_key(const std::string& key) const {
  const std::vector<Assignment> all = overrides();
  return std::any_of(all.begin(), all.end(),
                     [&](const Assignment& one) { return one.first == key; });
}

void apply_to_stored(const Arguments& arguments, Settings& settings) {
  for (const auto& [key, value] : arguments.overrides()) {
    const Stage stage = stage_of(key);
    if (stage != Stage::kMeasuring && stage != Stage::kScoring) {
      throw UsageError(key + " cannot change after training; start a new run with it");
    }
    const bool had_skipgram = settings.has_model(kSkipgram);
    settings.set(key, value);
    if (settings.has_model(kSkipgram) != had_skipgram) {
      throw UsageError(
          "learner.models cannot gain or lose skipgram after training; start a new run");
    }
  }
  settings.check();
}

}  // namespace lexigrow
