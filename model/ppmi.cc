#include "model/ppmi.h"

#include <cmath>

namespace lexigrow {

Sparse<float> ppmi(const Counts& counts, const WordTallies& tallies, double context_smoothing,
                   double shift) {
  const std::vector<Row> rows = tallies.rows();
  // Contexts are indexed by WordId here. Those not admitted weigh 0, which spares a branch.
  std::vector<double> context_weight(rows.size());
  for (const WordId word : tallies.admitted) context_weight[word] = 1;
  std::vector<double> context_total(rows.size());
  std::vector<double> word_total(tallies.admitted.size());
  for (Row row = 0; row < word_total.size(); ++row) {
    double total = 0;
    counts.for_each(tallies.admitted[row], [&](WordId context, double count) {
      total += count * context_weight[context];
      context_total[context] += count;
    });
    word_total[row] = total;
  }
  double smoothed_total = 0;
  for (const WordId word : tallies.admitted) {
    smoothed_total += context_total[word] = std::pow(context_total[word], context_smoothing);
  }

  Sparse<float> result;
  result.starts.resize(word_total.size() + 1);
  result.columns.resize(counts.columns.size() + 1);
  result.values.resize(counts.columns.size() + 1);
  std::size_t size = 0;
  for (Row row = 0; row < tallies.admitted.size(); ++row) {
    counts.for_each(tallies.admitted[row], [&](WordId context, double count) {
      // Whole counts keep both products exact, so a PMI of exactly 0 is never taken as positive.
      const double observed = count * smoothed_total * context_weight[context];
      const double expected = word_total[row] * context_total[context] * shift;
      result.columns[size] = rows[context];
      result.values[size] = static_cast<float>(observed / expected);
      size += static_cast<int>(observed > expected) & static_cast<int>(expected > 0);
    });
    result.starts[row + 1] = size;
  }
  result.columns.resize(size);
  result.values.resize(size);
  for (float& value : result.values) value = std::log(value);
  return result;
}

}  // namespace lexigrow
