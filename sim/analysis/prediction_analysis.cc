#include "sim/analysis/across.h"
#include "sim/analysis/prediction.h"
#include "sim/analysis/prose.h"
#include "sim/analysis/seeds.h"

namespace lexigrow {
namespace {

const Table<PredictionRow> kPredictionTable{
    "prediction",
    "How well held-out words' ages of acquisition are predicted. A row for each checkpoint, class "
    "and model.",
    {"variant",
     "seed",
     {"month", &PredictionRow::month, {}, kInBoth},
     {"word_class", &PredictionRow::word_class, {}, kAsKey},
     {"model", &PredictionRow::model, "The predictors, such as `frequency+usage`", kAsKey},
     {"n", &PredictionRow::n, "The words that are scored", kInBoth},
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
     {"predicted_aoa", &PredictedRow::predicted,
      "Its predicted age of acquisition when it is held out", kInBoth},
     {"model", &PredictedRow::model,
      "The model that made the prediction: the best over all classes"},
     {"low", low(&PredictedRow::predicted), "The lower end of the 95% prediction interval"},
     {"high", high(&PredictedRow::predicted), "The upper end"}}};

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

/// Gives the page the words that are predicted worst.
void show_words(std::vector<PredictedRow> words, TableSink& page) {
  constexpr std::size_t kWorstShown = 15;
  std::stable_sort(words.begin(), words.end(), [](const PredictedRow& a, const PredictedRow& b) {
    return std::abs(a.predicted.estimate - a.aoa) > std::abs(b.predicted.estimate - b.aoa);
  });
  words.resize(std::min(words.size(), kWorstShown));
  page.add_all(kPredictedTable, words);
}

class PredictionAnalysis : public Cloneable<PredictionAnalysis, Analysis> {
  /// Null if the model was not scored.
  [[nodiscard]] const PredictionRow* score(int month, const std::string& word_class,
                                           const std::string& model) const {
    for (const PredictionRow& row : scores_) {
      if (row.month == month && row.model == model && row.word_class == word_class)
        return std::isnan(row.r2) ? nullptr : &row;
    }
    return nullptr;
  }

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
          row.p = seeds.average(&PredictionRow::p);
          row.is_better = row.gain.sign() > 0 && seeds.support(&PredictionRow::is_better);
          return row;
        });
    words_ = word_seeds_.over_seeds(
        subject(), [](const PredictedRow& row) { return std::pair(row.word, row.word_class); },
        [](const Seeds<PredictedRow>& seeds) {
          PredictedRow row = *seeds.rows.front();
          row.predicted = seeds.interval(&PredictedRow::predicted);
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
    std::vector<Finding> said;
    if (const PredictionRow* usage = score(asked.month, asked.word_class, "frequency+usage")) {
      said.push_back(
          {Finding::kAnswer,
           fmt::format("For {}, a word's length and its place in utterances {} the "
                       "prediction of age of acquisition beyond frequency ({}).",
                       label_of(asked.word_class),
                       usage->is_better ? "improve" : "do not clearly improve", gain_of(*usage))});
    }
    of_vectors(asked.month, kAllClasses, said);
    if (asked.word_class != kAllClasses) of_vectors(asked.month, asked.word_class, said);
    return said;
  }

  void of_vectors(int month, const std::string& word_class, std::vector<Finding>& said) const {
    const PredictionRow* const plain = score(month, word_class, kStrictVectorModel);
    if (plain == nullptr) return;
    said.push_back(
        {Finding::kAnswer,
         word_class == kAllClasses
             ? fmt::format(
                   "For all words together, word vectors {} the prediction beyond frequency, "
                   "usage and density ({}).",
                   plain->is_better ? "improve" : "do not clearly improve", gain_of(*plain))
             : fmt::format("For {} alone, the gain from word vectors is {} ({}).",
                           plural(word_class), plain->is_better ? "clear" : "uncertain",
                           gain_of(*plain))});
    const PredictionRow* const strict = score(month, word_class, kCategoryVectorModel);
    if (strict == nullptr || !plain->is_better) return;
    said.push_back({Finding::kAnswer,
                    fmt::format("Once the checklist's categories are known, that gain {} ({}).",
                                strict->is_better ? "remains" : "is uncertain", gain_of(*strict))});
  }

  /// With the reason, if a gain whose interval is above 0 is still not stated.
  static std::string gain_of(const PredictionRow& row) {
    const std::string reason = row.is_better || row.gain.sign() <= 0 ? ""
                               : row.p > 0.05 ? fmt::format("; p = {:.2g} by permutation", row.p)
                                              : "; not under every seed";
    return fmt::format("R² {}{}", as_change(row.gain), reason);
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
        "Ages of acquisition were predicted by ridge regression{} and scored on 10 held-out folds "
        "of words in "
        "each of 10 splits. ",
        score(words_.front().month, kAllClasses, kVectorModel) == nullptr
            ? ""
            : ", with a kernel for the words' vectors,");
  }

  [[nodiscard]] std::vector<Statistic> statistics() const override {
    return {{"r2", "A prediction model's R²"}};
  }

  [[nodiscard]] std::vector<Finding> compare(const Across& across,
                                             const Question& asked) const override {
    std::vector<Finding> said;
    const Pooled runs = across.find_pooled(kAllClasses, kStrictVectorModel, "gain");
    if (const PooledRow& gain = runs.back(); gain.studies >= 2) {
      said.push_back({Finding::kAcross,
                      fmt::format("For all words together, word vectors {} the prediction of age "
                                  "of acquisition (pooled R² {}). {}",
                                  gain.is_clear ? "improve" : "do not clearly improve",
                                  as_change(gain.value), Across::where_clear(runs, "gain"))});
      const PooledRow strict = across.find_pooled(kAllClasses, kCategoryVectorModel, "gain").back();
      if (strict.studies >= 2 && gain.is_clear) {
        said.push_back(
            {Finding::kAcross,
             fmt::format("Once the checklists' categories are known, the pooled gain {} (R² {}).",
                         strict.is_clear ? "remains" : "is uncertain", as_change(strict.value))});
      }
    }
    for (const char* model : {kVectorModel, "full"}) {
      if (!said.empty()) break;
      for (std::string& text :
           across.differences({asked.month, asked.word_class, model, "r2", "",
                               fmt::format("the prediction of age of acquisition for {}",
                                           label_of(asked.word_class)),
                               "better", "worse", "R² "}))
        said.push_back({Finding::kAcross, std::move(text)});
    }
    return said;
  }

  [[nodiscard]] std::vector<RunEstimate> estimates() const override {
    std::vector<RunEstimate> all;
    for (const PredictionRow& row : scores_) {
      if (row.month != scores_.back().month) continue;
      all.push_back({row.word_class, row.model, "gain", kNoValue, false, row.month,
                     static_cast<double>(row.n), row.gain, "", row.is_better});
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

}  // namespace lexigrow
