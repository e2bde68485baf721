#include <optional>

#include "io/input_limits.h"
#include "sim/analysis/summary_view.h"

namespace lexigrow {
namespace {

/// The page also gets the words that it shows beside a correlation.
struct ShownSummary : SummaryRow {
  std::string caution;
};

auto direction_of(int Association::*sign) {
  return [sign](const Association& row) {
    return std::array{"negative", "", "positive"}.at(row.*sign + 1);
  };
}

/// The last columns of both a correlation and its summary.
template <class Row>
typename Table<Row>::Columns closing_columns() {
  return {
      {"partial_low", low(&Row::partial), "The lower end of the 95% interval of `partial_r`"},
      {"partial_high", high(&Row::partial), "The upper end of that interval"},
      {"partial_rho", &Row::partial_rho, "Spearman's rho given log frequency", kInBoth},
      {"partial_rho_low", low(&Row::partial_rho)},
      {"partial_rho_high", high(&Row::partial_rho)},
      {"rho_low", low(&Row::rho)},
      {"rho_high", high(&Row::rho)},
      {"direction", direction_of(&Row::direction),
       "`positive` or `negative` if r and rho both clearly are, and otherwise empty"},
      {"partial_direction", direction_of(&Row::partial_direction), "The same, given log frequency"},
      {"too_little_speech", &Row::too_little_speech, {}, kInBoth}};
}

constexpr const char* kAgainst =
    "What the measure is correlated with: `aoa`, `log_frequency` or `log_diversity`";

Table<CorrelationRow> correlation_table(const char* name, const char* about) {
  using Row = CorrelationRow;
  return {name,
          about,
          {"variant",
           "seed",
           {"month", &Row::month},
           {"word_class", &Row::word_class},
           {"measure", &Row::measure},
           {"threshold", &Row::threshold},
           {"against", &Row::against, kAgainst},
           {"n", &Row::n, "The words that are scored"},
           {"r", &Row::r, "Pearson's r"},
           {"r_low", low(&Row::r)},
           {"r_high", high(&Row::r)},
           {"p", &Row::p, "Of r, two-sided"},
           {"rho", &Row::rho, "Spearman's rho"},
           {"partial_r", &Row::partial, "Pearson's r given log frequency"},
           {"influential_word", &Row::carried_by, "A word without which r moves by over 0.1"},
           {"r_without", &Row::r_without, "r without that word"}},
          closing_columns<Row>()};
}

const auto kCorrelationTable =
    correlation_table("correlations", "A row for each checkpoint, class, measure and `against`.");
const auto kCohortTable = correlation_table(
    "cohort", "The correlations with AoA over a fixed set of words; see `analysis.cohort_month`.");

const Table<ShownSummary> kSummaryTable{
    "summary",
    "The correlations over seeds. Counts, coefficients and bounds are means.",
    {"variant",
     {"month", &Topic::month, {}, kInBoth},
     {"word_class", &Topic::word_class, {}, kAsKey},
     {"measure", &Topic::measure, {}, kAsKey},
     {"threshold", &Topic::threshold},
     {"against", &Topic::against, kAgainst},
     {"seeds", &SummaryRow::seeds, "The seeds that have this correlation"},
     {"n", &SummaryRow::n, "The words that are scored", kInBoth},
     {"r", &SummaryRow::r, "Pearson's r", kInBoth},
     {"r_sd", &SummaryRow::r_sd, "The standard deviation of r over seeds"},
     {"r_low", low(&SummaryRow::r)},
     {"r_high", high(&SummaryRow::r)},
     {"partial_r", &SummaryRow::partial, "Pearson's r given log frequency", kInBoth},
     {"rho", &SummaryRow::rho, "Spearman's rho", kInBoth},
     {"verdict", verdict, {}, kOnPage},
     {"r_doubt", [](const SummaryRow& row) { return doubt(row, {}); }, {}, kOnPage},
     {"rho_doubt",
      [](const SummaryRow& row) { return doubt(row, {.by_ranks = true}); },
      {},
      kOnPage},
     {"caution", &ShownSummary::caution, {}, kOnPage},
     {"influential_word", &SummaryRow::carried_by, {}, kOnPage},
     {"r_without", &SummaryRow::r_without, {}, kOnPage}},
    closing_columns<ShownSummary>()};

/// Marks the admitted words that every model has a value for. A model with no word is passed over.
std::vector<bool> words_of_every_model(const Checkpoint& checkpoint) {
  std::vector<bool> common = checkpoint.admitted;
  for (const Measure& measure : checkpoint.measures) {
    if (!measure.spec->is_model_headline() || without_missing(measure.values).empty()) continue;
    for (std::size_t word = 0; word < common.size(); ++word)
      common[word] = common[word] && !std::isnan(measure.values[word]);
  }
  return common;
}

class CorrelationAnalysis : public Cloneable<CorrelationAnalysis, Analysis> {
 public:
  [[nodiscard]] const SummaryView& view() const { return *view_; }

 private:
  std::vector<Declaration> declare(bool has_norms) override {
    return {{"analysis.cohort", kAnalysing, field::flag(wants_cohort_), "Fill `cohort.csv`"},
            {"analysis.cohort_month",
             kAnalysing,
             field::whole(cohort_month_, 0, limits::kAgeMonths),
             "The cohort is the words admitted by then; 0 is when half of the scored words are",
             {wants_cohort_ && has_norms, "norms and analysis.cohort=true"}}};
  }
  [[nodiscard]] TableSpecs tables() const override {
    return {&kCorrelationTable, &kCohortTable, &kSummaryTable};
  }

  void see(Moment& moment) override {
    seeds_.add(correlations_at(moment.now(), *subject().list));
    if (const Checkpoint* const start = cohort_start(moment))
      cohort_.add(correlations_at(moment.now(), *subject().list, &start->admitted));
    if (!subject().is_contrasted) return;
    for (WordScores& scores : correlation_scores(moment.now(), *subject().list))
      moment.scores.push_back(std::move(scores));
  }

  /// The checkpoint whose admitted words are the cohort; null if that is still to come.
  [[nodiscard]] const Checkpoint* cohort_start(const Moment& moment) const {
    const std::vector<ScoredWord>& words = subject().list->words;
    const auto scored = [&](const std::vector<bool>& admitted) {
      std::size_t count = 0;
      for (std::size_t word = 0; word < words.size(); ++word)
        count += admitted[word] && !std::isnan(words[word].aoa) ? 1 : 0;
      return count;
    };
    if (!wants_cohort_ || !subject().list->has_norms()) return nullptr;
    const std::size_t in_all = scored(*moment.admitted_at_last);
    const auto start = std::partition_point(
        moment.so_far.begin(), moment.so_far.end(), [&](const Checkpoint& one) {
          return cohort_month_ > 0 ? one.month() < cohort_month_
                                   : 2 * scored(one.admitted) < in_all;
        });
    return start == moment.so_far.end() ? nullptr : &*start;
  }

  void end_seed(std::span<const Checkpoint> checkpoints, TableSink& files,
                Pool& /*pool*/) override {
    const WordList& list = *subject().list;
    files.add_all(kCorrelationTable, seeds_.end_seed());
    BySeed<CorrelationRow> cohort = std::exchange(cohort_, {});
    const std::vector<CorrelationRow>& rows = cohort.end_seed();
    files.add_all(kCohortTable, rows);
    has_cohort_ = !rows.empty() && checkpoints.size() > 1;
    const Checkpoint& last = checkpoints.back();
    if (const std::vector<bool> common = words_of_every_model(last); common != last.admitted)
      common_seeds_.add(correlations_at(last, list, &common));
    common_seeds_.end_seed();
  }

  void end_variant(TableSink& files) override {
    const auto key = [](const Topic& row) {
      return std::tuple(row.word_class, row.measure, std::fmax(row.threshold, -2), row.against);
    };
    rows_ = seeds_.over_seeds(subject(), key, summarise);
    common_rows_ = common_seeds_.over_seeds(subject(), key, summarise);
    for (const SummaryRow& row : rows_) files.add(kSummaryTable, {row});
    // With norms, the correlations between measures appear only in the files.
    std::erase_if(rows_, [&](const SummaryRow& row) {
      return subject().list->has_norms() && row.against != kAoa;
    });
    rows_.shrink_to_fit();
    subject().keep_shown(rows_);
    view_.emplace(rows_, *subject().catalogue);
    common_.emplace(common_rows_, *subject().catalogue);
  }

  [[nodiscard]] std::vector<Finding> findings(const Question& asked) const override {
    std::vector<Finding> said = correlation_findings(subject(), *common_, asked);
    if (has_cohort_)
      said.push_back({Finding::kNote,
                      "The scored words change as more are heard; cohort.csv follows a fixed set.",
                      true});
    return said;
  }

  void show(TableSink& page) const override {
    std::vector<std::string> measures = view_->predictors();
    measures.insert(measures.end(), {kLogFrequency, kLogDiversity});
    for (const std::string& word_class : view_->classes()) {
      for (const std::string& measure : measures) {
        for (const SummaryRow* row : view_->series(word_class, measure))
          page.add(kSummaryTable, {*row, view_->caution(*row)});
      }
    }
  }

  void withhold(const std::function<void(std::string&)>& hide) override {
    for (SummaryRow& row : rows_) hide(row.carried_by);
  }

  [[nodiscard]] std::string methods() const override {
    if (!subject().list->has_norms()) return "We correlated density with log frequency. ";
    return "We correlated each measure with age of acquisition within word classes, by Pearson's "
           "and Spearman's coefficients with intervals by Fisher's z, both plainly and given log "
           "frequency. We counted a link as clear only if both coefficients showed it, whichever "
           "word was left out. ";
  }

  [[nodiscard]] std::vector<Statistic> statistics() const override {
    return {{"r", "Pearson's r with AoA"},
            {"rho", "Spearman's rho with AoA"},
            {"partial_r", "r given log frequency"},
            {"partial_rho", "rho given log frequency"}};
  }

  [[nodiscard]] std::vector<RunEstimate> estimates() const override {
    std::vector<RunEstimate> all;
    for (const SummaryRow& row : rows_) {
      if (row.month != rows_.back().month || row.against != kAoa ||
          !row.is_at(subject().main_threshold))
        continue;
      for (std::size_t i = 0; i < kCoefficientNames.size(); ++i) {
        all.push_back({row.word_class, row.measure, kCoefficientNames[i], row.threshold, true,
                       row.month, row.n, row.*kEachCoefficient[i], row.too_little_speech,
                       (i < 2 ? row.direction : row.partial_direction) != 0,
                       kCoefficientNames[i ^ 1U]});
      }
    }
    return all;
  }

  bool wants_cohort_ = true;
  int cohort_month_ = 0;
  bool has_cohort_ = false;
  BySeed<CorrelationRow> seeds_;
  BySeed<CorrelationRow> cohort_;
  BySeed<CorrelationRow> common_seeds_;  // on the words that every model scores
  std::vector<SummaryRow> rows_;
  std::vector<SummaryRow> common_rows_;
  std::optional<SummaryView> view_;
  std::optional<SummaryView> common_;
};

}  // namespace

std::unique_ptr<Analysis> correlation_analysis() { return std::make_unique<CorrelationAnalysis>(); }

const SummaryView& summary_of(const Subject& variant) {
  return variant.found<CorrelationAnalysis>().view();
}

}  // namespace lexigrow
