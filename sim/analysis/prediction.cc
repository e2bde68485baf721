#include "sim/analysis/prediction.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/analysis/word_kernels.h"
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
    const std::vector<double> known = without_missing(measure.values);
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

using Spec = MeasureSpec;
constexpr unsigned kFull = Spec::kFrequency | Spec::kDensity | Spec::kUsage | Spec::kFurther;
constexpr const char* kFullModel = "full";

struct LinearModel {
  const char* name;
  const char* extends;
  unsigned families;
};

constexpr std::array<LinearModel, 5> kLinearModels = {{
    {"frequency", "", Spec::kFrequency},
    {"frequency+density", "frequency", Spec::kFrequency | Spec::kDensity},
    {"frequency+usage", "frequency", Spec::kFrequency | Spec::kUsage},
    {kFullModel, "frequency+usage", kFull},
    {"full+history", kFullModel, kFull | Spec::kHistory},
}};

/// With more words than this, the models with vectors are fitted only at the last month.
constexpr std::size_t kMostWordsEarlier = 1000;

/// The scored words of one class at one checkpoint.
class ClassPrediction {
 public:
  ClassPrediction(const Moment& moment, const WordList& list, const WordList::Class& word_class,
                  const std::vector<Predictor>& predictors, Prediction& found)
      : moment_(moment),
        checkpoint_(moment.now()),
        list_(list),
        name_(word_class.name),
        found_(found),
        predictors_(predictors.size()) {
    std::vector<std::size_t> groups;
    for (const std::size_t word : word_class.words) {
      if (!checkpoint_.is_admitted(word) || std::isnan(list.words[word].aoa)) continue;
      words_.push_back(word);
      aoa_.push_back(list.words[word].aoa);
      groups.push_back(checkpoint_.places[word]);
    }
    if (standard_deviation(aoa_) > 0) splits_ = make_splits(groups);
    for (const Predictor& predictor : predictors) {
      std::vector<double>& column = columns_.emplace_back();
      for (const std::size_t word : words_) column.push_back(predictor.values[word]);
      families_.push_back(predictor.spec->family);
    }
    add_classes();
  }

  void add_coefficients(const std::vector<Predictor>& predictors) const {
    Columns design = indicators_;
    std::vector<const Spec*> specs;
    for (std::size_t i = 0; i < predictors.size(); ++i) {
      if ((families_[i] & kFull) == 0) continue;
      design.push_back(columns_[i]);
      specs.push_back(predictors[i].spec);
    }
    const std::vector<Interval> slopes = standardised_slopes(design, aoa_);
    for (std::size_t i = 0; i < specs.size(); ++i) {
      found_.coefficients.push_back({checkpoint_.month(), name_, specs[i]->correlated_name(),
                                     slopes[indicators_.size() + i]});
    }
  }

  void add_linear_models() {
    std::vector<std::vector<std::size_t>> models;
    models.reserve(kLinearModels.size());
    for (const LinearModel& model : kLinearModels) models.push_back(columns_of(model.families));
    std::vector<HeldOut> errors(models.size());
    if (!splits_.empty()) errors = held_out_ridge(columns_, aoa_, models, splits_);
    for (std::size_t i = 0; i < models.size(); ++i)
      add(kLinearModels[i].name, kLinearModels[i].extends, std::move(errors[i]));
    fullest_ = kFullModel;
  }

  /// These are costly, so before the last month they are fitted only twice a year.
  void add_vector_models() {
    const bool is_last = moment_.is_last;
    if (splits_.empty() ||
        (!is_last && (checkpoint_.month() % 6 != 0 || words_.size() > kMostWordsEarlier)))
      return;
    const std::optional<Kernel> vectors = vector_kernel(moment_, list_, words_);
    if (!vectors) return;
    Columns full;
    Columns plain;
    for (const std::size_t column : columns_of(kFull)) {
      full.push_back(columns_[column]);
      if (column < predictors_) plain.push_back(columns_[column]);
    }
    const Kernel base = linear_kernel(full);
    const auto fit = [&](const char* model, const char* extends, const Kernel& extra) {
      add(model, extends, held_out_kernel_ridge(base, extra, aoa_, splits_));
    };
    const auto test_vectors = [&] {
      PredictionRow& row = found_.scores.back();
      row.p = permutation_p(*vectors, errors_.at(row.extends).error,
                            frequency_bands(checkpoint_, list_, words_));
      row.is_better = row.is_better && row.p <= 0.05;
    };
    fit(kVectorModel, kFullModel, *vectors);
    if (!is_last) return;
    test_vectors();
    const Kernel interactions = radial_kernel(plain);
    fit("full+interactions", kFullModel, interactions);
    fit(kStrictVectorModel, "full+interactions", interactions + *vectors);
    test_vectors();
    if (moment_.so_far.size() < 2) return;
    fit("full+interactions+vectors+trajectory", kStrictVectorModel,
        interactions + *vectors + trajectory_kernel(moment_.so_far, words_));
  }

  void add_words() const {
    const std::vector<double>& errors = errors_.at(fullest_).error;
    for (std::size_t i = 0; i < errors.size(); ++i) {
      const ScoredWord& word = list_.words[words_[i]];
      found_.words.push_back({checkpoint_.month(), word.word, word.lexical_class, word.aoa,
                              word.aoa - errors[i], fullest_});
    }
  }

 private:
  /// Over several classes every model gets an intercept for each. Frequency and usage also get a
  /// curve, and slopes for the larger classes, so that the vectors cannot take credit for those.
  void add_classes() {
    std::map<std::string, Words> classes = places_by_class(list_, words_);
    if (classes.size() < 2) return;
    const std::size_t count = words_.size();
    std::erase_if(classes, [&](const auto& one) { return one.second.size() < 2 + count / 200; });
    const auto add_column = [&](unsigned family) -> std::vector<double>& {
      families_.push_back(family);
      return columns_.emplace_back(count);
    };
    for (std::size_t i = 0; i < predictors_; ++i) {
      const unsigned family = families_[i];
      if (family != Spec::kFrequency && family != Spec::kUsage) continue;
      std::vector<double> centred = columns_[i];
      const double centre = mean(centred);
      for (double& value : centred) value -= centre;
      std::transform(centred.begin(), centred.end(), add_column(family).begin(),
                     [](double value) { return value * value; });
      for (const auto& [name, members] : classes) {
        if (members.size() < 10 + count / 20) continue;
        std::vector<double>& slope = add_column(family);
        for (const std::size_t member : members) slope[member] = centred[member];
      }
    }
    for (const auto& [name, members] : classes) {
      std::vector<double>& indicator = add_column(Spec::kFrequency);
      for (const std::size_t member : members) indicator[member] = 1;
      indicators_.push_back(indicator);
    }
  }

  [[nodiscard]] std::vector<std::size_t> columns_of(unsigned families) const {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < families_.size(); ++i) {
      if ((families_[i] & families) != 0) chosen.push_back(i);
    }
    return chosen;
  }

  [[nodiscard]] WordScores scores_of(const std::string& model, const HeldOut& errors) const {
    std::vector<bool> has(list_.words.size());
    for (const std::size_t word : words_) has[word] = true;
    return {name_, model, kNoValue, has,
            [all = words_, aoa = aoa_, squared = errors.squared](Words words) {
              for (std::size_t& word : words)
                word = std::lower_bound(all.begin(), all.end(), word) - all.begin();
              const std::vector<double> ages = pick(aoa, words);
              const std::vector<double> missed = pick(squared, words);
              return WordScores::ByStatistic{
                  {"r2", {r_squared(missed, ages), leave_one_out_r_squared(missed, ages)}}};
            }};
  }

  void add(const std::string& model, const std::string& extends, HeldOut errors) {
    PredictionRow& row = found_.scores.emplace_back(
        PredictionRow{checkpoint_.month(), name_, model, extends, words_.size()});
    if (!splits_.empty()) {
      row.r2 = r_squared(errors.squared, aoa_);
      row.mae = mean(errors.absolute);
      if (!extends.empty()) row.gain = gain_over(errors_.at(extends), errors, aoa_);
      row.is_better = row.gain.sign() > 0;
      found_.errors.push_back(scores_of(model, errors));
    }
    errors_[fullest_ = model] = std::move(errors);
  }

  const Moment& moment_;
  const Checkpoint& checkpoint_;
  const WordList& list_;
  const std::string& name_;
  Prediction& found_;
  std::size_t predictors_;
  Words words_;
  std::vector<double> aoa_;
  std::vector<Split> splits_;
  Columns columns_;  // the predictors, then those for the classes
  std::vector<unsigned> families_;
  Columns indicators_;
  std::map<std::string, HeldOut> errors_;
  std::string fullest_;
};

}  // namespace

Prediction predict_at(const Moment& moment, const WordList& list) {
  const std::vector<Predictor> predictors = gather(moment.now());
  Prediction found;
  for (const WordList::Class& word_class : list.classes) {
    ClassPrediction prediction(moment, list, word_class, predictors, found);
    prediction.add_coefficients(predictors);
    prediction.add_linear_models();
    prediction.add_vector_models();
    if (moment.is_last && word_class.name == kAllClasses) prediction.add_words();
  }
  return found;
}

}  // namespace lexigrow
