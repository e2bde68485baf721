#include "sim/report/headline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lexigrow {
namespace {

std::string with_interval(const SummaryRow& row) {
  return fmt::format("r = {}, 95% interval {} to {}", fixed(row.r, 2), fixed(row.low, 2),
                     fixed(row.high, 2));
}

bool spans_zero(const SummaryRow& row) { return row.low <= 0 && row.high >= 0; }

/// The control costs one case.
std::string partial_interval(const SummaryRow& row) {
  const Interval interval = fisher_interval(row.partial, row.n - 1);
  return fixed(interval.low, 2) + " to " + fixed(interval.high, 2);
}

std::string describe_class(const SummaryView& view, const std::string& word_class) {
  const int month = view.last_month();
  const SummaryRow& frequency = view.at(month, word_class, kLogFrequency);
  const std::string words = label_of(word_class);
  if (std::isnan(frequency.r)) {
    return fmt::format("At month {}, too few {} are scored ({}) to say anything.", month, words,
                       fixed(frequency.n, 0));
  }
  std::string text = fmt::format("Among {} {} at month {}", fixed(frequency.n, 0),
                                 word_class == kAllClasses ? "words" : words, month);
  std::string controlled;
  const char* joint = ", ";
  for (const std::string& measure : view.predictors()) {
    const SummaryRow& row = view.at(month, word_class, measure);
    text += std::exchange(joint, "; ");
    if (std::isnan(row.r)) {
      text += view.label(measure) + " does not vary";
    } else if (spans_zero(row)) {
      text += fmt::format("{} shows no clear link with age of acquisition ({})",
                          view.label(measure), with_interval(row));
    } else {
      text += fmt::format("those with higher {} are learnt {} ({})", view.label(measure),
                          row.r > 0 ? "later" : "earlier", with_interval(row));
    }
    if (std::isnan(row.partial)) continue;
    controlled += fmt::format("{} {} for {} ({})", controlled.empty() ? "" : " and",
                              fixed(row.partial, 2), view.label(measure), partial_interval(row));
  }
  text += fmt::format("{} frequency alone gives {}.", view.predictors().empty() ? ", log" : ". Log",
                      with_interval(frequency));
  if (!controlled.empty()) text += " With frequency controlled, what is left is" + controlled + ".";
  return text;
}

}  // namespace

std::string label_of(const std::string& name) {
  if (name == kAllClasses) return "all words";
  if (name == kAoa) return "AoA";
  return replace_all(name, "_", " ");
}

std::string SummaryView::short_name(const std::string& measure) const {
  const MeasureSpec* const spec = catalogue_.find(measure);
  return spec == nullptr ? measure : spec->is_of_vectors ? spec->model : spec->name;
}

SummaryView::SummaryView(const std::vector<SummaryRow>& rows, std::size_t variant,
                         const Catalogue& catalogue)
    : catalogue_(catalogue) {
  const auto first = std::partition_point(
      rows.begin(), rows.end(), [&](const SummaryRow& row) { return row.variant < variant; });
  for (auto row = first; row != rows.end() && row->variant == variant; ++row) {
    rows_.push_back(&*row);
    if (row->topic.against == kAoa) outcome_ = kAoa;
    if (std::find(classes_.begin(), classes_.end(), row->topic.word_class) == classes_.end()) {
      classes_.push_back(row->topic.word_class);
    }
  }
}

std::vector<std::string> SummaryView::main_classes() const {
  std::vector<std::string> main = classes_;
  std::erase_if(main, [](const std::string& name) { return name != "nouns" && name != "verbs"; });
  if (main.empty()) main.emplace_back(kAllClasses);
  return main;
}

std::vector<std::string> SummaryView::predictors() const {
  std::vector<std::string> names;
  for (const MeasureSpec& spec : catalogue_.specs()) {
    if (spec.shown == MeasureSpec::Shown::kHeadline && !series(kAllClasses, spec.name).empty())
      names.push_back(spec.name);
  }
  return names;
}

std::vector<std::string> SummaryView::main_measures() const {
  std::vector<std::string> measures = predictors();
  if (outcome_ == kAoa) measures.emplace_back(kLogFrequency);
  return measures;
}

std::vector<const SummaryRow*> SummaryView::series(const std::string& word_class,
                                                   const std::string& measure,
                                                   const std::string& against) const {
  std::vector<const SummaryRow*> found;
  for (const SummaryRow* row : rows_) {
    const Topic& topic = row->topic;
    if (topic.measure == measure && topic.word_class == word_class &&
        topic.against == (against.empty() ? outcome_ : against) &&
        (found.empty() || found.back()->topic.month != topic.month)) {
      found.push_back(row);
    }
  }
  return found;
}

const SummaryRow& SummaryView::at(int month, const std::string& word_class,
                                  const std::string& measure, const std::string& against) const {
  static const SummaryRow missing;
  for (const SummaryRow* row : series(word_class, measure, against)) {
    if (row->topic.month == month) return *row;
  }
  return missing;
}

TextTable SummaryView::table(int month, const std::vector<std::string>& word_classes) const {
  const bool seeded =
      std::any_of(rows_.begin(), rows_.end(), [](const SummaryRow* row) { return row->seeds > 1; });
  TextTable table{fmt::format("Correlation with {} at month {}", label_of(outcome_), month),
                  {"word class", "measure", "threshold", "n", "r", "r low", "r high", "partial r"}};
  if (seeded) table.header.emplace_back("sd over seeds");
  std::vector<std::string> measures = main_measures();
  measures.emplace_back(kLogDiversity);
  for (const std::string& word_class : word_classes) {
    for (const std::string& measure : measures) {
      const SummaryRow& row = at(month, word_class, measure);
      table.rows.push_back({word_class,
                            measure,
                            {row.topic.threshold, 2},
                            {row.n, 0},
                            {row.r, 3},
                            {row.low, 3},
                            {row.high, 3},
                            {row.partial, 3}});
      if (seeded) table.rows.back().emplace_back(row.r_sd, 3);
    }
  }
  return table;
}

TextTable variants_table(const Study& study, const Results& results) {
  const SummaryView first(results, 0);
  const std::size_t seeds = study.variants.front().runs.size();
  TextTable table{fmt::format("r with {} at each variant's last month{}", label_of(first.outcome()),
                              seeds > 1 ? fmt::format(" (mean ± sd over {} seeds)", seeds) : ""),
                  {"variant", "month"}};
  std::vector<std::string> measures;
  for (const MeasureSpec& spec : results.catalogue.specs()) {
    if (spec.shown == MeasureSpec::Shown::kHeadline) measures.push_back(spec.name);
  }
  if (first.outcome() == kAoa) measures.emplace_back(kLogFrequency);
  for (std::size_t variant = 0; variant < study.variants.size(); ++variant) {
    const SummaryView view(results, variant);
    table.rows.push_back({study.variants[variant].variant.name, count_cell(view.last_month())});
    for (const std::string& word_class : first.main_classes()) {
      for (const std::string& measure : measures) {
        if (variant == 0) table.header.push_back(word_class + ": " + first.short_name(measure));
        const SummaryRow& row = view.at(view.last_month(), word_class, measure);
        Cell& cell = table.rows.back().emplace_back(row.r, row.seeds > 1 ? 2 : 3);
        if (row.seeds > 1) cell.text += " ± " + fixed(row.r_sd, 2);
      }
    }
  }
  return table;
}

std::vector<std::string> findings(const Results& results) {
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
    if (std::isnan(row.r)) continue;
    sentences.push_back(fmt::format("For {}, {} itself correlates {} with log frequency.",
                                    label_of(word_class), view.label(measure), fixed(row.r, 2)));
    break;
  }
  return sentences;
}

}  // namespace lexigrow
