#include "sim/report/headline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lexigrow {

std::vector<Finding> findings_of(const Subject& variant, const Question& asked) {
  std::vector<Finding> said;
  for (const auto& analysis : variant.analyses) {
    std::vector<Finding> more = analysis->findings(asked);
    move_to_end(more, said);
  }
  return said;
}

TextTable brief_table(const SummaryView& view) {
  TextTable table{
      fmt::format("Correlation with {} at month {}", label_of(view.outcome()), view.last_month()),
      {"words", "measure", "n", "r, 95% CI", "finding"}};
  for (const std::string& word_class : view.main_classes()) {
    for (const std::string& measure : view.main_measures()) {
      const SummaryRow& row = view.at(view.last_month(), word_class, measure);
      const std::string_view reason = doubt(row, {});
      table.rows.push_back(
          {label_of(word_class),
           view.label(measure),
           {row.n, 0},
           std::isnan(row.r.low) ? "-" : replace_all(with_interval(row.r), "95% CI ", ""),
           fmt::format("{}{}{}", verdict(row), reason.empty() ? "" : ": ", reason)});
    }
  }
  return table;
}

TextTable correlations_table(const SummaryView& view, int month,
                             const std::vector<std::string>& word_classes) {
  TextTable table{fmt::format("Correlation with {} at month {}", label_of(view.outcome()), month),
                  {"word class", "measure", "threshold", "n", "r", "r low", "r high", "rho",
                   "partial r", "partial rho", "finding"}};
  if (view.has_seeds()) table.header.emplace_back("sd over seeds");
  std::vector<std::string> measures = view.main_measures();
  measures.emplace_back(kLogDiversity);
  for (const std::string& word_class : word_classes) {
    for (const std::string& measure : measures) {
      const SummaryRow& row = view.at(month, word_class, measure);
      table.rows.push_back({word_class,
                            measure,
                            {row.threshold, 2},
                            {row.n, 0},
                            {row.r.estimate, 3},
                            {row.r.low, 3},
                            {row.r.high, 3},
                            {row.rho.estimate, 3},
                            {row.partial.estimate, 3},
                            {row.partial_rho.estimate, 3},
                            verdict(row)});
      if (view.has_seeds()) table.rows.back().emplace_back(row.r_sd, 3);
    }
  }
  return table;
}

bool are_same_words(const SummaryRow& level, const SummaryRow& baseline, const ContrastRow* both) {
  return level.n == baseline.n && (both == nullptr || static_cast<double>(both->n) == level.n);
}

TextTable variants_table(const Study& study, const Results& results) {
  const SummaryView& first = summary_of(results.variants.front());
  const std::size_t seeds = study.variants.front().runs.size();
  TextTable table{
      fmt::format("r with {} at each {}'s last month{}", label_of(first.outcome()), study.noun(),
                  seeds > 1 ? fmt::format(" (mean ± sd over {} seeds)", seeds) : ""),
      {study.noun(), "month"}};
  std::vector<std::string> measures;
  for (const MeasureSpec& spec : results.catalogue->specs()) {
    if (spec.shown == MeasureSpec::Shown::kHeadline) measures.push_back(spec.name);
  }
  if (first.outcome() == kAoa) measures.emplace_back(kLogFrequency);
  for (const std::string& word_class : first.main_classes()) {
    table.header.push_back(word_class + ": n");
    for (const std::string& measure : measures)
      table.header.push_back(word_class + ": " + first.short_name(measure));
  }
  bool is_marked = false;
  for (std::size_t variant = 0; variant < study.variants.size(); ++variant) {
    const SummaryView& view = summary_of(results.variants[variant]);
    const int month = view.last_month();
    std::vector<Cell> level = {study.variants[variant].variant.name, count_cell(month)};
    std::vector<Cell> paired = {"  on shared words", ""};
    bool differs = false;
    for (const std::string& word_class : first.main_classes()) {
      const auto contrast = [&](const std::string& measure) {
        const ContrastRow* const both =
            results.variants[variant].contrast_by(month, word_class, measure);
        return both != nullptr && both->month == month ? both : nullptr;
      };
      // Every admitted word has a diversity.
      const SummaryRow& all = view.at(month, word_class, kLogDiversity);
      const ContrastRow* const shared = contrast(kLogDiversity);
      level.emplace_back(all.n, 0);
      paired.push_back(shared == nullptr ? Cell("") : count_cell(shared->n));
      differs =
          differs || (shared != nullptr &&
                      !are_same_words(all, first.at(month, word_class, kLogDiversity), shared));
      for (const std::string& measure : measures) {
        const SummaryRow& row = view.at(month, word_class, measure);
        Cell& cell = level.emplace_back(row.r.estimate, row.seeds > 1 ? 2 : 3);
        if (row.seeds > 1) cell.text += " ± " + fixed(row.r_sd, 2);
        if (!row.too_little_speech.empty()) cell.text += "*";
        is_marked = is_marked || !row.too_little_speech.empty();
        const ContrastRow* const both = contrast(measure);
        Cell& pair = paired.emplace_back(both == nullptr ? kNoValue : both->of("r").variant, 2);
        if (both != nullptr) pair.text += " vs " + fixed(both->of("r").baseline, 2);
      }
    }
    table.rows.push_back(std::move(level));
    if (differs) table.rows.push_back(std::move(paired));
  }
  if (table.rows.size() > study.variants.size())
    table.title += fmt::format("; “vs” gives r under {} on the same words",
                               in_quotes(study.variants.front().variant.name));
  if (is_marked) table.title += kMarkNote;
  return table;
}

}  // namespace lexigrow
