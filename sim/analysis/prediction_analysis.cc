#include "sim/analysis/across.h"
#include "sim/analysis/prediction.h"
#include "sim/analysis/prose.h"
#include "sim/analysis/seeds.h"

namespace lexigrow {
namespace {

const Table<PredictionRow> kPredictionTable{
    "prediction",
    "How well held-out words' ages are predicted. A row for each checkpoint, class and model.",
    {"variant",
     "seed",
     {"month", &PredictionRow::month, {}, kInBoth},
     {"word_class", &PredictionRow::word_class, {}, kAsKey},
     {"model", &PredictionRow::model, "The predictors, such as `frequency+usage`", kAsKey},
     {"n", &PredictionRow::n, "The words that are scored"},
     {"r2", &PredictionRow::r2, "R² on held-out words", kInBoth},
     {"mae", &PredictionRow::mae, "The mean absolute error, in months", kInBoth},
     {"is_better", &PredictionRow::is_better, {}, kOnPage},
     {"extends", &PredictionRow::extends, "The model that this one adds to", kInBoth},
     {"gain", &PredictionRow::gain, "The gain in R² over that model", kInBoth},
     {"gain_low", low(&PredictionRow::gain)},
     {"gain_high", high(&PredictionRow::gain)},
     {"p", &PredictionRow::p, "Of the vectors' gain at the last month, by permutation"}}};

const Table<PredictedRow> kPredictedTable{
    "predicted",
    "A row for each scored word, at the last month.",
    {"variant",
     "seed",
     {"month", &PredictedRow::month},
     {"word", &PredictedRow::word, "As in `matches.csv`", kInBoth},
     {"word_class", &PredictedRow::word_class, {}, kInBoth},
     {"aoa", &PredictedRow::aoa, "Its age of acquisition in the norms, in months", kInBoth},
     {"predicted_aoa", &PredictedRow::predicted, "Its predicted age when it is held out", kInBoth},
     {"model", &PredictedRow::model,
      "The fullest model over all classes, which made the prediction"}}};

const Table<CoefficientRow> kCoefficientTable{
    "coefficients",
    "The `full` model's slopes. A row for each checkpoint, class and predictor.",
    {"variant",
     "seed",
     {"month", &CoefficientRow::month, {}, kAsKey},
     {"word_class", &CoefficientRow::word_class, {}, kAsKey},
     {"predictor", &CoefficientRow::predictor, "A measure of words", kInBoth},
     {"estimate", &CoefficientRow::slope, "Its standardised slope", kInBoth},
     {"low", low(&CoefficientRow::slope), "The lower end of the slope's 95% interval"},
     {"high", high(&CoefficientRow::slope), "The upper end"}}};

/// How many of the scored words children know by an age, and how many are predicted.
struct VocabularyRow {
  long age;
  long children;
  long simulated;
};

const Table<VocabularyRow> kVocabularyTable{
    "vocabulary",
    "",
    {{"age", &VocabularyRow::age, {}, kOnPage},
     {"children", &VocabularyRow::children, {}, kOnPage},
     {"simulated", &VocabularyRow::simulated, {}, kOnPage}}};

/// Gives the page the vocabulary by age, and the words that are predicted worst.
void show_words(std::vector<PredictedRow> words, TableSink& page) {
  constexpr std::size_t kWorstShown = 15;
  const auto [first, last] = std::minmax_element(
      words.begin(), words.end(), [](const auto& a, const auto& b) { return a.aoa < b.aoa; });
  for (long age = std::lround(first->aoa) - 1; age <= std::lround(last->aoa) + 1; ++age) {
    const auto known = [&](double PredictedRow::*month) {
      return std::count_if(words.begin(), words.end(), [&](const PredictedRow& word) {
        return std::lround(word.*month) <= age;
      });
    };
    page.add(kVocabularyTable, {age, known(&PredictedRow::aoa), known(&PredictedRow::predicted)});
  }
  std::stable_sort(words.begin(), words.end(), [](const PredictedRow& a, const PredictedRow& b) {
    return std::abs(a.predicted - a.aoa) > std::abs(b.predicted - b.aoa);
  });
  words.resize(std::min(words.size(), kWorstShown));
  page.add_all(kPredictedTable, words);
}

class PredictionAnalysis : public Cloneable<PredictionAnalysis, Analysis> {
 public:
  /// Null if the model was not scored.
  [[nodiscard]] const PredictionRow* score(int month, const std::string& word_class,
                                           const std::string& model) const {
    for (const PredictionRow& row : scores_) {
      if (row.month == month && row.model == model && row.word_class == word_class)
        return std::isnan(row.r2) ? nullptr : &row;
    }
    return nullptr;
  }

 private:
  std::vector<Declaration> declare(bool /*has_norms*/) override {
    return {{"analysis.prediction", kAnalysing, field::flag(is_wanted_), "Fill `prediction.csv`"}};
  }
  [[nodiscard]] TableSpecs tables() const override {
    return {&kPredictionTable, &kPredictedTable, &kCoefficientTable};
  }

  void see(Moment& moment) override {
    if (!is_wanted_ || !subject().list->has_norms()) return;
    Prediction found = predict_at(moment, *subject().list);
    score_seeds_.add(std::move(found.scores));
    word_seeds_.add(std::move(found.words));
    slope_seeds_.add(std::move(found.coefficients));
    if (subject().is_contrasted) move_to_end(found.errors, moment.scores);
  }

  void end_seed(std::span<const Checkpoint> /*checkpoints*/, TableSink& files,
                Pool& /*pool*/) override {
    files.add_all(kPredictionTable, score_seeds_.end_seed());
    files.add_all(kPredictedTable, word_seeds_.end_seed());
    files.add_all(kCoefficientTable, slope_seeds_.end_seed());
  }

  void end_variant(TableSink& /*files*/) override {
    scores_ = score_seeds_.over_seeds(
        subject(), [](const PredictionRow& row) { return std::pair(row.word_class, row.model); },
        [](const Seeds<PredictionRow>& seeds) {
          PredictionRow row = *seeds.rows.front();
          row.r2 = seeds.average(&PredictionRow::r2);
          row.mae = seeds.average(&PredictionRow::mae);
          row.gain = seeds.interval(&PredictionRow::gain);
          row.is_better = row.gain.sign() > 0 && seeds.support(&PredictionRow::is_better);
          return row;
        });
    words_ = word_seeds_.over_seeds(
        subject(), [](const PredictedRow& row) { return std::pair(row.word, row.word_class); },
        [](const Seeds<PredictedRow>& seeds) {
          PredictedRow row = *seeds.rows.front();
          row.predicted = seeds.average(&PredictedRow::predicted);
          return row;
        });
    slopes_ = slope_seeds_.over_seeds(
        subject(),
        [](const CoefficientRow& row) { return std::pair(row.word_class, row.predictor); },
        [](const Seeds<CoefficientRow>& seeds) {
          CoefficientRow row = *seeds.rows.front();
          row.slope = seeds.interval(&CoefficientRow::slope);
          return row;
        });
    keep_last_month(words_);  // the seeds may end in different months
    subject().keep_shown(scores_);
    subject().keep_shown(slopes_);
  }

  [[nodiscard]] std::vector<Finding> findings(const Question& asked) const override {
    const auto adds = [&](const std::string& word_class, const char* model) {
      return predicts_better(subject(), asked.month, word_class, model);
    };
    if (score(asked.month, asked.word_class, "frequency") == nullptr) return {};
    std::string text = fmt::format(
        "In predicting the ages of {} that are held out of the fit, usage (a word's length and its "
        "place in utterances) {} frequency",
        plural(asked.word_class),
        adds(asked.word_class, "frequency+usage") ? "adds to" : "adds nothing clear to");
    if (score(asked.month, asked.word_class, kStrictVectorModel) != nullptr) {
      text += "; the learned vectors (where each model places a word) ";
      text += adds(asked.word_class, kStrictVectorModel) ? "add to all the rest"
              : adds(kAllClasses, kStrictVectorModel)
                  ? "add to all the rest over all words, but not clearly in this class"
                  : "add nothing clear";
    }
    return {{Finding::kAnswer, text + "."}};
  }

  void show(TableSink& page) const override {
    for (const PredictionRow& row : scores_) {
      if (!std::isnan(row.r2)) page.add(kPredictionTable, row);
    }
    if (!subject().shows_words) return;
    if (!words_.empty()) show_words(words_, page);
    for (CoefficientRow row : slopes_) {
      row.predictor = subject().catalogue->label(row.predictor);
      if (!std::isnan(row.slope.estimate) && subject().offers(row.month))
        page.add(kCoefficientTable, row);
    }
  }

  void withhold(const std::function<void(std::string&)>& hide) override {
    for (PredictedRow& row : words_) hide(row.word);
  }

  [[nodiscard]] std::string methods() const override {
    if (words_.empty()) return {};
    return fmt::format(
        "Ages were predicted by ridge regression{} and scored on 10 held-out folds of words in "
        "each of 10 splits. ",
        words_.front().model == "full" ? "" : ", with a kernel for the words' vectors,");
  }

  [[nodiscard]] std::vector<Statistic> statistics() const override {
    return {{"r2", "A prediction model's R²"}};
  }

  [[nodiscard]] std::vector<Finding> compare(const Across& across,
                                             const Question& asked) const override {
    if (const PooledRow gain = across.find_pooled(kAllClasses, kStrictVectorModel, "gain").back();
        gain.studies >= 2) {
      return {{Finding::kAcross,
               fmt::format("Over all words, the learned vectors {} the prediction of held-out ages "
                           "(R² gains {}).",
                           gain.value.sign() > 0 ? "improve" : "add nothing clear to",
                           with_bounds(gain.value))}};
    }
    for (const char* model : {kVectorModel, "full"}) {
      const BySign names = across.signs(asked.month, asked.word_class, model, "r2");
      if (names.empty()) continue;
      return {{Finding::kAcross, fmt::format("Held-out prediction of the ages, by {}, is {}.",
                                             model, describe_signs(names, "better", "worse"))}};
    }
    return {};
  }

  [[nodiscard]] std::vector<RunEstimate> estimates() const override {
    std::vector<RunEstimate> all;
    for (const PredictionRow& row : scores_) {
      if (row.month != scores_.back().month) continue;
      all.push_back({row.word_class, row.model, "gain", kNoValue, false, row.month,
                     static_cast<double>(row.n), row.gain});
    }
    return all;
  }

  bool is_wanted_ = true;
  BySeed<PredictionRow> score_seeds_;
  BySeed<PredictedRow> word_seeds_;
  BySeed<CoefficientRow> slope_seeds_;
  std::vector<PredictionRow> scores_;
  std::vector<PredictedRow> words_;
  std::vector<CoefficientRow> slopes_;
};

}  // namespace

std::unique_ptr<Analysis> prediction_analysis() { return std::make_unique<PredictionAnalysis>(); }

bool predicts_better(const Subject& variant, int month, const std::string& word_class,
                     const std::string& model) {
  const PredictionRow* const row =
      variant.found<PredictionAnalysis>().score(month, word_class, model);
  return row != nullptr && row->is_better;
}

}  // namespace lexigrow
