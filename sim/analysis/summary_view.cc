#include "sim/analysis/summary_view.h"

#include <algorithm>

namespace lexigrow {

const char* verdict(const SummaryRow& row) {
  if (!row.too_little_speech.empty()) return "too little speech";
  if (row.direction == 0) return "unclear";
  if (row.against != kAoa) return row.direction > 0 ? "positive" : "negative";
  return row.direction > 0 ? "learnt later" : "learnt earlier";
}

const Interval& chosen(const Association& row, const Question& asked, bool is_partial) {
  return row.*kEachCoefficient.at((is_partial ? 2 : 0) + (asked.by_ranks ? 1 : 0));
}

std::string_view doubt(const SummaryRow& row, const Question& asked, bool is_partial) {
  const int sign = chosen(row, asked, is_partial).sign();
  if ((is_partial ? row.partial_direction : row.direction) != 0 || sign == 0 ||
      !row.too_little_speech.empty())
    return "";
  if (chosen(row, {.by_ranks = !asked.by_ranks}, is_partial).sign() == sign)
    return row.seeds > 1 ? "it does not hold under every seed" : "it depends on a single word";
  if (is_partial)
    return asked.by_ranks ? "partial r does not show it" : "partial rho does not show it";
  return asked.by_ranks ? "r does not show it" : "rho does not show it";
}

SummaryView::SummaryView(const std::vector<SummaryRow>& rows, const Catalogue& catalogue)
    : catalogue_(catalogue) {
  for (const SummaryRow& row : rows) {
    Series& months = series_[{row.word_class, row.measure, row.against}];
    if (months.empty() || months.back()->month != row.month) months.push_back(&row);
    if (row.against == kAoa) outcome_ = kAoa;
    if (!is_listed(classes_, row.word_class)) classes_.push_back(row.word_class);
    last_month_ = row.month;
    has_seeds_ = has_seeds_ || row.seeds > 1;
  }
}

std::string SummaryView::short_name(const std::string& measure) const {
  const MeasureSpec* const spec = catalogue_.find(measure);
  return spec == nullptr ? measure : spec->is_of_vectors ? spec->model : spec->name;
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

const SummaryView::Series& SummaryView::series(const std::string& word_class,
                                               const std::string& measure) const {
  static const Series none;
  const auto found = series_.find({word_class, measure, outcome_});
  return found == series_.end() ? none : found->second;
}

const SummaryRow& SummaryView::at(int month, const std::string& word_class,
                                  const std::string& measure) const {
  static const SummaryRow missing;
  for (const SummaryRow* row : series(word_class, measure)) {
    if (row->month == month) return *row;
  }
  return missing;
}

std::string SummaryView::caution(const SummaryRow& row) const {
  if (row.carried_by.empty() || !row.too_little_speech.empty()) return {};
  return fmt::format("one word carries a correlation: for {}, r of {} is {}, but {} without '{}'",
                     label_of(row.word_class), label(row.measure), coefficient(row.r.estimate),
                     coefficient(row.r_without), row.carried_by);
}

}  // namespace lexigrow
