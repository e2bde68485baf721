#include "sim/analysis/prediction.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "sim/analysis/prediction_design.h"
#include "sim/statistics/ridge.h"

namespace lexigrow {
namespace {

using Spec = MeasureSpec;
constexpr unsigned kByFrequency = kClassFamily | Spec::kFrequency;
constexpr unsigned kFull = kByFrequency | Spec::kDensity | Spec::kUsage | Spec::kFurther;
constexpr const char* kFullModel = "full";
constexpr const char* kSmoothModel = "full+interactions";

struct LinearModel {
  const char* name;
  const char* extends;
  unsigned families;

  [[nodiscard]] bool is_baseline() const {
    return (families & ~(kByFrequency | Spec::kUsage)) == 0;
  }
};

constexpr std::array<LinearModel, 6> kLinearModels = {{
    {"class", "", kClassFamily},
    {"frequency", "class", kByFrequency},
    {"frequency+density", "frequency", kByFrequency | Spec::kDensity},
    {"frequency+usage", "frequency", kByFrequency | Spec::kUsage},
    {kFullModel, "frequency+usage", kFull},
    {"full+history", kFullModel, kFull | Spec::kHistory},
}};

/// With more words than this, the models with vectors are fitted only at the last month.
constexpr std::size_t kMostWordsEarlier = 1000;

/// Those of a class that are admitted and have an age.
Words fitted_words(const Checkpoint& checkpoint, const WordList& list, Words words) {
  std::erase_if(words, [&](std::size_t word) {
    return !checkpoint.is_admitted(word) || std::isnan(list.words[word].aoa);
  });
  return words;
}

/// The models of one class's words at one checkpoint.
class ClassPrediction {
 public:
  ClassPrediction(const Moment& moment, const WordList& list, std::string name, const Words& fitted,
                  Prediction& found, const Words& others = {})
      : moment_(moment),
        list_(list),
        name_(std::move(name)),
        found_(found),
        design_(moment, list, fitted, others) {}

  void add_coefficients() const {
    Columns used = pick(design_.columns, design_.columns_of(kClassFamily));
    const std::size_t classes = used.size();
    std::vector<std::size_t> measures = design_.columns_of(kFull);
    std::erase_if(measures, [&](std::size_t i) { return i >= design_.measures.size(); });
    for (const std::size_t i : measures) used.push_back(design_.columns[i]);
    const std::vector<Interval> slopes = standardised_slopes(used, design_.aoa);
    for (std::size_t i = 0; i < measures.size(); ++i) {
      found_.coefficients.push_back(
          {month(), name_, design_.measures[measures[i]]->correlated_name(), slopes[classes + i]});
    }
  }

  void add_linear_models() {
    std::vector<HeldOut> errors(kLinearModels.size());
    bool is_fitted = false;
    // The baselines need only the speech, so they may come from another run that has heard it.
    std::vector<HeldOut> baselines = moment_.once("baselines of " + name_, "", [&] {
      fit_linear_models([](const LinearModel&) { return true; }, errors);
      is_fitted = true;
      std::vector<HeldOut> kept(errors.size());
      for (std::size_t i = 0; i < errors.size(); ++i) {
        if (kLinearModels[i].is_baseline()) kept[i] = errors[i];
      }
      return kept;
    });
    if (!is_fitted) {
      errors = std::move(baselines);
      fit_linear_models([](const LinearModel& model) { return !model.is_baseline(); }, errors);
    }
    for (std::size_t i = 0; i < errors.size(); ++i) {
      const LinearModel& model = kLinearModels[i];
      add(model.name, model.extends, std::move(errors[i]));
      if ((model.families & Spec::kHistory) == 0) consider(model.families, {});
    }
  }

  /// These are costly, so before the last month only one is fitted, and only twice a year. Returns
  /// whether they were all fitted.
  bool add_vector_models() {
    if (design_.splits.empty() ||
        (!moment_.is_last && (month() % 6 != 0 || design_.aoa.size() > kMostWordsEarlier)))
      return false;
    const std::optional<Kernel> positions = design_.kernels.by_vectors();
    if (!positions) return false;
    const Kernel emphasis = design_.kernels.emphasis();
    const auto add_candidate = [&](const char* model, const char* extends, const Kernel& extra) {
      add(model, extends, fit(extra));
      consider(kFull, extra);
    };
    vectors_ = positions->cwiseProduct(emphasis);
    add_candidate(kVectorModel, kFullModel, vectors_);
    if (!moment_.is_last) return false;
    test(vectors_, &ScoredWord::lexical_class);
    smooth_ = design_.interactions(kFull);
    add_candidate(kSmoothModel, kFullModel, smooth_);
    add_candidate(kStrictVectorModel, kSmoothModel, smooth_ + vectors_);
    test(vectors_, &ScoredWord::lexical_class);
    if (const std::optional<Kernel> topics = design_.kernels.by_transcripts()) {
      add_candidate("full+interactions+vectors+transcripts", kStrictVectorModel,
                    smooth_ + vectors_ + topics->cwiseProduct(emphasis));
    }
    return true;
  }

  /// The vectors may only stand in for the checklist's categories.
  void add_category_models() {
    const std::map<std::string, Words> groups = design_.kernels.groups(&ScoredWord::category);
    if (groups.size() == 1 && groups.contains("")) return;
    constexpr const char* kBase = "full+interactions+category";
    const Kernel categories = smooth_ + design_.kernels.by_label(&ScoredWord::category);
    add(kBase, kSmoothModel, fit(categories));
    add(kCategoryVectorModel, kBase, fit(categories + vectors_));
    test(vectors_, &ScoredWord::category);
  }

  /// Each model's vectors alone, on the words for which all of them have one.
  void add_each_model() {
    std::vector<std::string> models;
    Words common = design_.words;
    for (const TrackedNetwork& network : moment_.record.tracked_networks) {
      const auto lacks = [&](std::size_t word) {
        const auto row = network.vectors.row(moment_.now().places[word]);
        return std::all_of(row.begin(), row.end(), [](float value) { return value == 0; });
      };
      if (network.vectors.rows() == 0 ||
          std::all_of(design_.words.begin(), design_.words.end(), lacks))
        continue;
      models.push_back(network.model);
      std::erase_if(common, lacks);
    }
    if (common == design_.words) return add_alone(models);
    ClassPrediction fewer(moment_, list_, name_, common, found_);
    if (fewer.design_.splits.empty()) return;
    fewer.smooth_ = fewer.design_.interactions(kFull);
    fewer.errors_[kSmoothModel] = fewer.fit(fewer.smooth_);
    fewer.add_alone(models);
  }

  /// From the model that predicts held-out words best, of those that need nothing but the speech.
  void add_words() {
    if (design_.splits.empty()) return;
    const HeldOut& errors = errors_.at(best_.name);
    const double margin = prediction_margin(errors);
    std::vector<double> ages = design_.aoa;
    if (design_.words.size() > ages.size()) {
      const Kernel base = design_.linear(best_.families);
      ages =
          kernel_ridge(base, best_.extra.size() == 0 ? Kernel(0 * base) : best_.extra, design_.aoa);
    }
    for (std::size_t i = 0; i < ages.size(); ++i) {
      const ScoredWord& word = list_.words[design_.words[i]];
      const double age = i < design_.aoa.size() ? word.aoa - errors.error[i] : ages[i];
      found_.words.push_back({month(),
                              word.word,
                              word.lexical_class,
                              word.aoa,
                              {age, age - margin, age + margin},
                              best_.name});
    }
  }

  [[nodiscard]] const PredictionDesign& design() const { return design_; }

 private:
  [[nodiscard]] int month() const { return moment_.now().month(); }

  /// Fills the `errors` of those kLinearModels that are wanted.
  void fit_linear_models(bool (*is_wanted)(const LinearModel&),
                         std::vector<HeldOut>& errors) const {
    if (design_.splits.empty()) return;
    std::vector<std::vector<std::size_t>> models;
    for (const LinearModel& model : kLinearModels) {
      if (is_wanted(model)) models.push_back(design_.columns_of(model.families));
    }
    std::vector<HeldOut> found =
        held_out_ridge(design_.columns, design_.aoa, models, design_.splits);
    for (std::size_t i = 0, next = 0; i < errors.size(); ++i) {
      if (is_wanted(kLinearModels[i])) errors[i] = std::move(found[next++]);
    }
  }

  HeldOut fit(const Kernel& extra) {
    if (full_.size() == 0) full_ = design_.linear(kFull);
    return held_out_kernel_ridge(full_, extra, design_.aoa, design_.splits);
  }

  void add_alone(const std::vector<std::string>& models) {
    const Kernel emphasis = design_.kernels.emphasis();
    for (const std::string& model : models) {
      const Kernel vectors = design_.kernels.by_vectors(model).value().cwiseProduct(emphasis);
      add(std::string(kSmoothModel) + "+" + model + "_vectors", kSmoothModel,
          fit(smooth_ + vectors));
      test(vectors, &ScoredWord::lexical_class);
    }
  }

  /// Gives the latest model its p, from shuffles of the vectors among words with the same `label`.
  void test(const Kernel& vectors, std::string ScoredWord::*label) {
    PredictionRow& row = found_.scores.back();
    row.p = permutation_p(vectors.topRows(std::ssize(design_.aoa)), errors_.at(row.extends).error,
                          design_.kernels.bands(label, label == &ScoredWord::category ? 2 : 5));
    row.is_better = row.is_better && row.p <= 0.05;
  }

  /// Keeps what the latest model is made of, if it is the best so far.
  void consider(unsigned families, const Kernel& extra) {
    const PredictionRow& row = found_.scores.back();
    if (row.r2 >= best_.r2) best_ = {row.model, row.r2, families, extra};
  }

  [[nodiscard]] WordScores scores_of(const std::string& model, const HeldOut& errors) const {
    std::vector<bool> has(list_.words.size());
    for (const std::size_t word : design_.words) has[word] = true;
    return {name_, model, kNoValue, has,
            [all = design_.words, aoa = design_.aoa, squared = errors.squared](Words words) {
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
        PredictionRow{month(), name_, model, extends, design_.aoa.size()});
    if (!design_.splits.empty()) {
      row.r2 = r_squared(errors.squared, design_.aoa);
      row.mae = mean(errors.absolute);
      if (!extends.empty()) row.gain = gain_over(errors_.at(extends), errors, design_.aoa);
      row.is_better = row.gain.sign() > 0;
      found_.errors.push_back(scores_of(model, errors));
    }
    errors_[model] = std::move(errors);
  }

  const Moment& moment_;
  const WordList& list_;
  std::string name_;
  Prediction& found_;
  PredictionDesign design_;
  std::map<std::string, HeldOut> errors_;
  Kernel full_;
  Kernel smooth_;
  Kernel vectors_;
  struct {
    std::string name;
    double r2 = -HUGE_VAL;
    unsigned families = 0;
    Kernel extra;
  } best_;
};

/// The value that 1% of `values` are below.
double lowest_percent(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 100];
}

}  // namespace

Prediction predict_at(const Moment& moment, const WordList& list) {
  Prediction found;
  for (const WordList::Class& word_class : list.classes) {
    ClassPrediction prediction(moment, list, word_class.name,
                               fitted_words(moment.now(), list, word_class.words), found);
    prediction.add_coefficients();
    prediction.add_linear_models();
    if (prediction.add_vector_models()) {
      prediction.add_category_models();
      prediction.add_each_model();
    }
    if (moment.is_last && word_class.name == kAllClasses) prediction.add_words();
  }
  return found;
}

std::vector<PredictedWord> predict_asked(const Moment& moment, const WordList& list) {
  const Words fitted = fitted_words(moment.now(), list, list.classes.back().words);
  Words asked(list.asked);
  std::iota(asked.begin(), asked.end(), list.words.size() - list.asked);
  Prediction found;
  ClassPrediction prediction(moment, list, kAllClasses, fitted, found, asked);
  prediction.add_linear_models();
  prediction.add_vector_models();
  prediction.add_words();
  if (found.words.empty()) return {};
  const PredictionDesign& design = prediction.design();
  const std::vector<double> frequency = pick(moment.now().frequency(), design.words);
  std::vector<double> likeness(design.words.size());  // to the nearest other fitted word
  if (const std::optional<Kernel> positions = design.kernels.by_vectors()) {
    constexpr float kItself = 0.9999F;
    Eigen::VectorXd::Map(likeness.data(), positions->rows()) =
        (positions->array() < kItself).select(*positions, 0).rowwise().maxCoeff().cast<double>();
  }
  const double rare = lowest_percent({frequency.begin(), frequency.begin() + std::ssize(fitted)});
  const double unlike = lowest_percent({likeness.begin(), likeness.begin() + std::ssize(fitted)});
  std::vector<PredictedWord> words;
  for (std::size_t i = 0; i < found.words.size(); ++i) {
    const bool is_new = i >= fitted.size();
    words.push_back(
        {found.words[i], is_new && frequency[i] < rare, is_new && likeness[i] < unlike});
  }
  return words;
}

}  // namespace lexigrow
