#include "sim/analysis/prediction_design.h"

#include <algorithm>
#include <cmath>

namespace lexigrow {
namespace {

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

}  // namespace

PredictionDesign::PredictionDesign(const Moment& moment, const WordList& list, const Words& fitted,
                                   const Words& others)
    : words(fitted), kernels(moment, list, words, std::ssize(fitted)) {
  words.insert(words.end(), others.begin(), others.end());
  Words places;
  for (const std::size_t word : fitted) {
    aoa.push_back(list.words[word].aoa);
    places.push_back(moment.now().places[word]);
  }
  if (standard_deviation(aoa) > 0) splits = make_splits(places);
  add_measures(moment.now(), list);
  add_classes(list);
}

void PredictionDesign::add_measures(const Checkpoint& checkpoint, const WordList& list) {
  std::vector<const Measure*> used;
  for (const Measure& measure : checkpoint.measures) {
    if (measure.spec->family != MeasureSpec::kNoFamily) used.push_back(&measure);
  }
  // Each network's together, after the rest.
  const auto rank = [](const Measure* one) {
    return one->spec->is_of_vectors ? one->spec->model : "";
  };
  std::stable_sort(used.begin(), used.end(), [&](auto* a, auto* b) { return rank(a) < rank(b); });
  const std::vector<double> frequency = pick(checkpoint.frequency(), words);
  for (const Measure* measure : used) {
    const std::vector<double> known =
        without_missing({measure->values.begin(), measure->values.end() - list.asked});
    const double stand_in = !std::isnan(measure->stand_in) ? measure->stand_in
                            : known.empty()                ? 0
                                                           : mean(known);
    std::vector<double>& values = columns.emplace_back(pick(measure->values, words));
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = transformed(measure->spec->transform,
                              std::isnan(values[i]) ? stand_in : values[i], frequency[i]);
    measures.push_back(measure->spec);
    families.push_back(measure->spec->family);
  }
}

/// Over several classes, each gets an intercept. Frequency and usage also get a curve, and slopes
/// for the larger classes, so that the vectors cannot take credit for those.
void PredictionDesign::add_classes(const WordList& list) {
  std::map<std::string, Words> classes = kernels.groups(&ScoredWord::lexical_class);
  if (classes.size() < 2) return;
  const std::size_t count = aoa.size();
  std::erase_if(classes, [&](const auto& one) { return one.second.size() < 2 + count / 200; });
  const auto add_within = [&](const std::string& name, unsigned family,
                              std::vector<double> values) {
    for (std::size_t i = 0; i < words.size(); ++i)
      values[i] = list.words[words[i]].lexical_class == name ? values[i] : 0;
    families.push_back(family);
    columns.push_back(std::move(values));
  };
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const unsigned family = families[i];
    if (family != MeasureSpec::kFrequency && family != MeasureSpec::kUsage) continue;
    std::vector<double> centred = columns[i];
    const double centre = mean(Sample(centred).first(count));
    for (double& value : centred) value -= centre;
    families.push_back(family);
    for (double& value : columns.emplace_back(centred)) value *= value;
    for (const auto& [name, members] : classes) {
      if (members.size() >= 10 + count / 20) add_within(name, family, centred);
    }
  }
  for (const auto& entry : classes)
    add_within(entry.first, kClassFamily, std::vector(words.size(), 1.0));
}

std::vector<std::size_t> PredictionDesign::columns_of(unsigned wanted) const {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < families.size(); ++i) {
    if ((families[i] & wanted) != 0) chosen.push_back(i);
  }
  return chosen;
}

Kernel PredictionDesign::linear(unsigned wanted) const {
  Columns chosen = pick(columns, columns_of(wanted));
  if (chosen.empty()) chosen.emplace_back(words.size());
  return linear_kernel(chosen, std::ssize(aoa));
}

Kernel PredictionDesign::interactions(unsigned wanted) const {
  std::vector<std::size_t> chosen = columns_of(wanted);
  std::erase_if(chosen, [&](std::size_t column) { return column >= measures.size(); });
  return radial_kernel(pick(columns, chosen), std::ssize(aoa));
}

}  // namespace lexigrow
