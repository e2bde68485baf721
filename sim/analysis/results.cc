#include "sim/analysis/results.h"

#include <algorithm>

namespace lexigrow {

void VariantResults::take_first_seed(RunRecords records, RunAnalysis found) {
  has_cohort = !found.cohort.empty();
  found.cohort = decltype(found.cohort)();
  first = std::move(found);
  for (PredictionRow& row : first.prediction.scores) row.errors = decltype(row.errors)();
  run = std::move(records.summary);
  for (Checkpoint& checkpoint : records.checkpoints) {
    Record& seen = checkpoint.seen;
    input.push_back({seen.month, static_cast<double>(seen.tokens), describe_mix(seen.sources)});
    for (const Source& source : seen.sources) corpora.insert(source.corpus);
    if (!std::binary_search(records.explored.begin(), records.explored.end(), seen.month)) continue;
    months.push_back(seen.month);
    seen.drop(true, true);
    types = seen.types;
    explored.push_back(std::move(checkpoint));
  }
}

void VariantResults::keep_last_month(bool with_words) {
  const auto keep = [](auto& rows, const auto& month_of) {
    if (rows.empty()) return;
    const int last = month_of(rows.back());
    std::erase_if(rows, [&](const auto& row) { return month_of(row) != last; });
    rows.shrink_to_fit();
  };
  const auto own = [](const auto& row) { return row.month; };
  const auto topics = [](const auto& row) { return row.topic.month; };
  keep(summary, topics);
  keep(contrasts, topics);
  keep(first.learning, own);
  keep(first.prediction.scores, own);
  keep(first.prediction.coefficients, own);
  keep(input, own);
  if (with_words) return;
  explored.clear();
  run = {run.months, {}, {}, run.offered, run.selected, run.childes};
  first = {{}, {}, std::move(first.learning), {std::move(first.prediction.scores)}};
}

}  // namespace lexigrow
