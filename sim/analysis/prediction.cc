#include "sim/analysis/prediction.h"

#include <cmath>
#include <functional>

#include "sim/statistics/ridge.h"

namespace lexigrow {
namespace {

/// Predictors come in families, and a model is a set of families.
enum Family : unsigned { kFrequency = 1, kDensity = 2, kUsage = 4, kCovariates = 8, kHistory = 16 };

struct Predictor {
  Family family;
  std::vector<double> values;  // by word of the list
};

std::vector<Predictor> gather(const Checkpoint& checkpoint, const WordList& list,
                              const std::vector<Covariate>& covariates) {
  std::vector<Predictor> predictors;
  const std::vector<double>& frequency = checkpoint.measures.front().values;
  const auto add = [&](Family family, const std::string& name,
                       const std::function<double(double value, double tokens)>& transform) {
    const Measure* measure = checkpoint.find(name);
    if (measure == nullptr) return;
    std::vector<double>& values =
        predictors.emplace_back(Predictor{family, measure->values}).values;
    for (std::size_t word = 0; word < values.size(); ++word) {
      // An admitted word that lacks a value has no neighbours, or none from the month before.
      values[word] = transform(std::isnan(values[word]) ? 0 : values[word], frequency[word]);
    }
  };
  const auto as_is = [](double value, double) { return value; };
  const auto log_count = [](double value, double) { return std::log1p(value); };
  // Shares are very skewed. Laplace's rule keeps the logarithm finite.
  const auto log_share = [](double share, double tokens) {
    return std::log((share * tokens + 1) / (tokens + 2));
  };

  add(kFrequency, "frequency", [](double value, double) { return std::log(value); });
  add(kUsage, "utterance_length", as_is);
  add(kUsage, "alone", log_share);
  add(kUsage, "final", log_share);
  add(kUsage, "length", as_is);
  add(kHistory, "spacing", as_is);
  add(kHistory, "skipgram_error", as_is);
  for (const Surroundings& around : checkpoint.seen.surroundings) {
    add(kDensity, around.model + "_density", log_count);
    add(kHistory, around.model + "_stability", as_is);
  }
  for (const Covariate& covariate : covariates) {
    predictors.push_back({kCovariates, {}});
    for (const ScoredWord& word : list.words)
      predictors.back().values.push_back(covariate.of(word.word));
  }
  return predictors;
}

}  // namespace

std::vector<PredictionRow> predict_at(const Checkpoint& checkpoint, const WordList& list,
                                      const std::vector<Covariate>& covariates) {
  constexpr unsigned kFull = kFrequency | kDensity | kUsage | kCovariates;
  const std::vector<std::pair<const char*, unsigned>> named = {
      {"frequency", kFrequency},
      {"frequency+density", kFrequency | kDensity},
      {"frequency+usage", kFrequency | kUsage},
      {"full", kFull},
      {"full+history", kFull | kHistory}};
  const std::vector<Predictor> predictors = gather(checkpoint, list, covariates);
  std::vector<std::vector<std::size_t>> models(named.size());
  for (std::size_t model = 0; model < named.size(); ++model) {
    for (std::size_t i = 0; i < predictors.size(); ++i) {
      if ((predictors[i].family & named[model].second) != 0) models[model].push_back(i);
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
