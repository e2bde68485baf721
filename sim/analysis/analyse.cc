#include "sim/analysis/analyse.h"

namespace lexigrow {
namespace {

template <class T>
void move_to_end(std::vector<T>& from, std::vector<T>& to) {
  std::move(from.begin(), from.end(), std::back_inserter(to));
}

}  // namespace

RunAnalysis analyse(const RunRecords& records, const WordList& list,
                    const Settings::Analysis& wanted, Pool& pool) {
  const Checkpoint* cohort = wanted.cohort && list.has_norms()
                                 ? choose_cohort(records, list, wanted.cohort_month)
                                 : nullptr;
  std::vector<RunAnalysis> months(records.checkpoints.size());
  pool.for_each(months.size(), [&](std::size_t i) {
    const Checkpoint& checkpoint = records.checkpoints[i];
    months[i].correlations = correlations_at(checkpoint, list);
    if (cohort != nullptr && checkpoint.month() >= cohort->month())
      months[i].cohort = correlations_at(checkpoint, list, cohort);
    if (wanted.prediction && list.has_norms()) months[i].prediction = predict_at(checkpoint, list);
  });
  RunAnalysis all;
  for (RunAnalysis& month : months) {
    move_to_end(month.correlations, all.correlations);
    move_to_end(month.cohort, all.cohort);
    move_to_end(month.prediction, all.prediction);
  }
  if (wanted.growth) all.growth = predict_growth(records, list, pool);
  return all;
}

}  // namespace lexigrow
