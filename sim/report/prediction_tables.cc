#include "sim/report/prediction_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/report/headline.h"

namespace lexigrow {
namespace {

int last_month(const Results& results) { return results.records.checkpoints.back().month(); }

bool is_shown(const Results& results, int month, const std::string& word_class) {
  return month == last_month(results) && is_listed({"nouns", "verbs", kAllClasses}, word_class);
}

}  // namespace

TextTable learning_table(const Results& results) {
  TextTable table{fmt::format("Nearest words of the same kind at month {}", last_month(results)),
                  {"model", "labels", "n", "agreement", "chance", "p"}};
  for (const LearningRow& row : results.learning) {
    if (row.month != last_month(results) || std::isnan(row.agreement)) continue;
    table.rows.push_back({results.catalogue.label(row.model),
                          label_of(row.labels),
                          count_cell(row.n),
                          {row.agreement, 2},
                          {row.chance, 2},
                          {row.p, 3}});
  }
  return table;
}

TextTable prediction_table(const Results& results) {
  TextTable table{
      fmt::format("Held-out words at month {}", last_month(results)),
      {"word class", "model", "n", "R²", "error (months)", "gain", "low", "high", "over"}};
  for (const PredictionRow& row : results.prediction.scores) {
    if (!is_shown(results, row.month, row.word_class)) continue;
    table.rows.push_back({row.word_class,
                          row.model,
                          count_cell(row.n),
                          {row.r2, 3},
                          {row.mae, 2},
                          {row.gain.estimate, 3},
                          {row.gain.low, 3},
                          {row.gain.high, 3},
                          row.extends});
  }
  return table;
}

TextTable coefficients_table(const Results& results) {
  TextTable table{"Standardised coefficients",
                  {"word class", "predictor", "estimate", "low", "high"}};
  for (const CoefficientRow& row : results.prediction.coefficients) {
    if (!is_shown(results, row.month, row.word_class)) continue;
    table.rows.push_back({row.word_class,
                          results.catalogue.label(row.predictor),
                          {row.slope.estimate, 2},
                          {row.slope.low, 2},
                          {row.slope.high, 2}});
  }
  return table;
}

TextTable misses_table(const Results& results) {
  constexpr std::size_t kShown = 15;
  std::vector<PredictedRow> words = results.prediction.words;
  std::stable_sort(words.begin(), words.end(), [](const PredictedRow& a, const PredictedRow& b) {
    return std::abs(a.predicted - a.aoa) > std::abs(b.predicted - b.aoa);
  });
  words.resize(std::min(words.size(), kShown));
  TextTable table{"The words that are predicted worst", {"word", "class", "children", "simulated"}};
  for (const PredictedRow& row : words)
    table.rows.push_back({row.word, row.word_class, {row.aoa, 1}, {row.predicted, 1}});
  return table;
}

TextTable growth_table(const Results& results) {
  TextTable table{"Which words come next: frequency plus one predictor, over the months",
                  {"word class", "predictor", "network", "AUC", "gain over frequency", "low",
                   "high", "log-loss"}};
  const std::vector<std::string> classes = SummaryView(results, 0).main_classes();
  for (const GrowthRow& row : results.growth) {
    if (!std::isnan(row.month) || !is_listed(classes, row.word_class)) continue;
    table.rows.push_back({row.word_class,
                          label_of(row.predictor),
                          results.catalogue.label(row.network),
                          {row.auc, 3},
                          {row.gain.estimate, 3},
                          {row.gain.low, 3},
                          {row.gain.high, 3},
                          {row.log_loss, 4}});
  }
  return table;
}

}  // namespace lexigrow
