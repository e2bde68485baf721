#include "sim/statistics/held_out.h"

#include <algorithm>
#include <cmath>

#include "model/random.h"

namespace lexigrow {

std::vector<Split> make_splits(const std::vector<std::size_t>& groups) {
  std::vector<Fold> members;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (i == 0 || groups[i] != groups[i - 1]) members.emplace_back();
    members.back().push_back(static_cast<std::ptrdiff_t>(i));
  }
  const std::size_t count = members.size();
  std::vector<Split> splits(count < 2 * kFolds ? 0 : kSplits, Split(kFolds));
  for (std::size_t split = 0; split < splits.size(); ++split) {
    std::vector<const Fold*> order(count);
    for (std::size_t i = 0; i < count; ++i) order[i] = &members[i];
    Random(split, "folds").shuffle(order);
    for (std::size_t fold = 0; fold < kFolds; ++fold) {
      Fold& cases = splits[split][fold];
      for (std::size_t i = count * fold / kFolds; i < count * (fold + 1) / kFolds; ++i)
        cases.insert(cases.end(), order[i]->begin(), order[i]->end());
    }
  }
  return splits;
}

double prediction_margin(const HeldOut& errors) {
  std::vector<double> sizes;
  for (const double error : errors.error) sizes.push_back(std::abs(error));
  std::sort(sizes.begin(), sizes.end());
  const std::size_t rank = (95 * (sizes.size() + 1) + 99) / 100;
  return sizes.at(std::min(rank, sizes.size()) - 1);
}

void HeldOut::add(std::size_t which, std::size_t split, double residual) {
  by_split[which][split] = static_cast<float>(residual);
  error[which] += residual / kSplits;
  absolute[which] += std::abs(residual) / kSplits;
  squared[which] += residual * residual / kSplits;
}

double r_squared(Sample squared_errors, Sample outcome) {
  const auto n = static_cast<double>(outcome.size());
  const double spread = standard_deviation(outcome);
  return spread > 0 ? 1 - mean(squared_errors) * n / (spread * spread * (n - 1)) : kUndefined;
}

std::vector<double> leave_one_out_r_squared(Sample squared_errors, Sample outcome) {
  const auto n = static_cast<double>(outcome.size());
  const double centre = mean(outcome);
  const double total = std::pow(standard_deviation(outcome), 2) * (n - 1);
  const double unexplained = mean(squared_errors) * n;
  std::vector<double> result(outcome.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    const double share = (outcome[i] - centre) * (outcome[i] - centre) * n / (n - 1);
    result[i] = 1 - (unexplained - squared_errors[i]) / (total - share);
  }
  return result;
}

Interval gain_over(const HeldOut& base, const HeldOut& model, Sample outcome) {
  std::vector<double> left_out = leave_one_out_r_squared(model.squared, outcome);
  const std::vector<double> before = leave_one_out_r_squared(base.squared, outcome);
  for (std::size_t i = 0; i < left_out.size(); ++i) left_out[i] -= before[i];
  // Two cases' errors covary, since each helps to predict the other. Each split leaves another
  // tenth of the cases out of a case's fit, so the splits show how far the others move its
  // prediction. That is a jackknife which refits.
  double of_training = 0;
  for (std::size_t i = 0; i < outcome.size(); ++i) {
    std::array<double, kSplits> changes;
    for (std::size_t split = 0; split < kSplits; ++split)
      changes[split] = model.by_split[i][split] - base.by_split[i][split];
    of_training += 4 * model.squared[i] * (kFolds - 1) * std::pow(standard_deviation(changes), 2);
  }
  const double freedom = static_cast<double>(outcome.size()) - 1;
  const double total = std::pow(standard_deviation(outcome), 2) * freedom;
  return students_interval(r_squared(model.squared, outcome) - r_squared(base.squared, outcome),
                           std::hypot(jackknife_error(left_out), std::sqrt(of_training) / total),
                           freedom);
}

}  // namespace lexigrow
