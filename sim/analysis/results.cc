#include "sim/analysis/results.h"

#include <algorithm>

namespace lexigrow {

std::vector<int> thin_months(const std::vector<std::int32_t>& months, std::size_t most) {
  for (int step = 1;; step += step < 4 ? 1 : step == 4 ? 2 : step) {
    std::vector<int> kept = months;
    std::erase_if(kept, [&](int month) { return month % step != 0 && month != months.back(); });
    if (kept.size() <= std::max<std::size_t>(most, 1)) return kept;
  }
}

void VariantResults::take_first_seed(RunRecords records, RunAnalysis found, std::size_t variants) {
  has_cohort = !found.cohort.empty();
  found.cohort = decltype(found.cohort)();
  first = std::move(found);
  for (PredictionRow& row : first.prediction.scores) row.errors = decltype(row.errors)();
  run = std::move(records.summary);
  std::vector<std::int32_t> all;
  for (const Checkpoint& checkpoint : records.checkpoints) all.push_back(checkpoint.month());
  months = thin_months(all, kMostExplored / variants);
  for (Checkpoint& checkpoint : records.checkpoints) {
    Record& seen = checkpoint.seen;
    input.push_back({seen.month, static_cast<double>(seen.tokens), describe_mix(seen.sources)});
    for (const Source& source : seen.sources) corpora.insert(source.corpus);
    if (!std::binary_search(months.begin(), months.end(), seen.month)) continue;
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
