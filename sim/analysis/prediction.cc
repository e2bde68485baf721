#include "sim/analysis/prediction.h"

#include <algorithm>
#include <cmath>

#include "sim/statistics/ridge.h"

namespace lexigrow {
namespace {

struct Predictor {
  const MeasureSpec* spec;
  std::vector<double> values;  // by word of the list
};

double transformed(MeasureSpec::Transform transform, double value, double tokens) {
  switch (transform) {
    case MeasureSpec::Transform::kLog:
      return std::log(value);
    case MeasureSpec::Transform::kLogCount:
      return std::log1p(value);
    case MeasureSpec::Transform::kLogShare:
      return std::log((value * tokens + 1) / (tokens + 2));
    case MeasureSpec::Transform::kNone:
      break;
  }
  return value;
}

std::vector<Predictor> gather(const Checkpoint& checkpoint) {
  std::vector<Predictor> predictors;
  const std::vector<double>& frequency = checkpoint.frequency();
  for (const Measure& measure : checkpoint.measures) {
    if (measure.spec->family == MeasureSpec::kNoFamily) continue;
    std::vector<double> known = measure.values;
    std::erase_if(known, [](double value) { return std::isnan(value); });
    const double stand_in = !std::isnan(measure.stand_in) ? measure.stand_in
                            : known.empty()               ? 0
                                                          : mean(known);
    std::vector<double>& values =
        predictors.emplace_back(Predictor{measure.spec, measure.values}).values;
    for (std::size_t word = 0; word < values.size(); ++word) {
      values[word] =
          transformed(measure.spec->transform, std::isnan(values[word]) ? stand_in : values[word],
                      frequency[word]);
    }
  }
  // Each network's together, after the rest.
  const auto rank = [](const Predictor& one) {
    return one.spec->is_of_vectors ? one.spec->model : "";
  };
  std::stable_sort(predictors.begin(), predictors.end(),
                   [&](const Predictor& a, const Predictor& b) { return rank(a) < rank(b); });
  return predictors;
}

}  // namespace

std::vector<PredictionRow> predict_at(const Checkpoint& checkpoint, const WordList& list) {
  using Spec = MeasureSpec;
  constexpr unsigned kFull = Spec::kFrequency | Spec::kDensity | Spec::kUsage | Spec::kFurther;
  const std::vector<std::pair<const char*, unsigned>> named = {
      {"frequency", Spec::kFrequency},
      {"frequency+density", Spec::kFrequency | Spec::kDensity},
      {"frequency+usage", Spec::kFrequency | Spec::kUsage},
      {"full", kFull},
      {"full+history", kFull | Spec::kHistory}};
  const std::vector<Predictor> predictors = gather(checkpoint);
  std::vector<std::vector<std::size_t>> models(named.size());
  for (std::size_t model = 0; model < named.size(); ++model) {
    for (std::size_t i = 0; i < predictors.size(); ++i) {
      if ((predictors[i].spec->family & named[model].second) != 0) models[model].push_back(i);
    }
  }
  std::vector<PredictionRow> rows;
  for (const WordList::Class& word_class : list.classes) {
    std::vector<double> aoa;
    std::vector<std::vector<double>> columns(predictors.size());
    for (const std::size_t word : word_class.words) {
      if (!checkpoint.is_admitted(word) || std::isnan(list.words[word].aoa)) continue;
      aoa.push_back(list.words[word].aoa);
      for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i].push_back(predictors[i].values[word]);
    }
    const std::vector<double> r2 = held_out_r2(columns, aoa, models);
    for (std::size_t model = 0; model < named.size(); ++model) {
      rows.push_back(
          {checkpoint.month(), word_class.name, named[model].first, aoa.size(), r2[model]});
    }
  }
  return rows;
}

}  // namespace lexigrow
