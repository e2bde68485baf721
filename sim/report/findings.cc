#include "sim/report/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/report/headline.h"

namespace lexigrow {
namespace {

std::string with_bounds(const Interval& value) {
  return fmt::format("{} [{}, {}]", fixed(value.estimate, 2), fixed(value.low, 2),
                     fixed(value.high, 2));
}

std::string describe_measure(const std::string& label, const SummaryRow& row) {
  if (!row.too_little_speech.empty()) {
    return fmt::format("There is too little speech for {}: {}.", label,
                       row.too_little_speech == kSaturated
                           ? "its network links almost every pair of words"
                           : "its learner groups words little better than chance");
  }
  if (std::isnan(row.r.estimate)) return fmt::format("Their {} does not vary.", label);
  const auto when = [](int direction) { return direction > 0 ? "later" : "earlier"; };
  std::string plain = fmt::format(
      "{} (r {}, rho {}).",
      row.direction == 0
          ? fmt::format("Their {} shows no clear link with age of acquisition", label)
          : fmt::format("Those with higher {} are learnt {}", label, when(row.direction)),
      with_bounds(row.r), with_bounds(row.rho));
  if (std::isnan(row.partial.estimate)) return plain;
  return fmt::format("{} With frequency controlled, {} (r {}, rho {}).", plain,
                     row.partial_direction == 0
                         ? "there is no clear link"
                         : fmt::format("they are learnt {}", when(row.partial_direction)),
                     with_bounds(row.partial), with_bounds(row.partial_rho));
}

std::string describe_class(const SummaryView& view, const std::string& word_class) {
  const int month = view.last_month();
  const SummaryRow& frequency = view.at(month, word_class, kLogFrequency);
  const std::string words = label_of(word_class);
  if (std::isnan(frequency.r.estimate)) {
    return fmt::format("At month {}, too few {} are scored ({}) to say anything.", month, words,
                       fixed(frequency.n, 0));
  }
  std::string text = fmt::format("At month {}, {} {} are scored. {}", month, fixed(frequency.n, 0),
                                 word_class == kAllClasses ? "words" : words,
                                 describe_measure(view.label(kLogFrequency), frequency));
  for (const std::string& measure : view.predictors())
    text += " " + describe_measure(view.label(measure), view.at(month, word_class, measure));
  return text;
}

void describe_vectors(const Results& results, std::vector<std::string>& sentences) {
  const std::vector<PredictionRow>& rows = results.prediction.scores;
  const auto row = std::find_if(rows.begin(), rows.end(), [&](const PredictionRow& one) {
    return one.month == rows.back().month && one.word_class == kAllClasses &&
           one.model == kStrictVectorModel;
  });
  if (row == rows.end()) return;
  sentences.push_back(fmt::format(
      "With the learners' vectors, the ages of {} held-out words are predicted with R² {} and a "
      "mean error of {} months. The vectors' gain in R² is {}, with p = {}. {}",
      row->n, fixed(row->r2, 2), fixed(row->mae, 2), with_bounds(row->gain), fixed(row->p, 3),
      row->is_better() ? "So words that are used alike are learnt at like ages, beyond their "
                         "class, frequency, usage and density. That does not show a cause."
                       : "That is no clear gain over class, frequency and usage."));
}

std::vector<std::string> describe_pooled(const Results& results) {
  std::vector<std::string> sentences;
  for (const PooledEstimate* one : main_pooled(results)) {
    const std::string subject =
        fmt::format("For {}, {}", label_of(one->word_class), pooled_label(*one, results.catalogue));
    sentences.push_back(
        one->pooled_runs < 2
            ? fmt::format("{} cannot be pooled: {} of {} runs have enough speech for it.", subject,
                          one->pooled_runs, one->runs.size())
            : fmt::format("{} is {} over {} runs, with I² {}.", subject,
                          with_bounds(one->pooled.mean), one->pooled_runs,
                          fixed(one->pooled.i2, 2)));
  }
  return sentences;
}

}  // namespace

std::vector<std::string> findings(const Results& results) {
  if (!results.pooled.empty()) return describe_pooled(results);
  const SummaryView view(results, 0);
  std::vector<std::string> sentences;
  if (view.outcome() == kAoa) {
    for (const std::string& word_class : view.main_classes())
      sentences.push_back(describe_class(view, word_class));
  } else {
    sentences.emplace_back(
        "This run has no norms, so nothing is compared with age of acquisition. "
        "Add them, without retraining, with lexigrow report and --norms.");
  }
  const std::string word_class = view.main_classes().front();
  for (const std::string& measure : view.predictors()) {
    const SummaryRow& row = view.at(view.last_month(), word_class, measure, kLogFrequency);
    if (row.direction == 0) continue;
    sentences.push_back(fmt::format("For {}, {} itself correlates {} with log frequency.",
                                    label_of(word_class), view.label(measure),
                                    fixed(row.r.estimate, 2)));
    break;
  }
  describe_vectors(results, sentences);
  return sentences;
}

}  // namespace lexigrow
