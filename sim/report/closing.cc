#include "sim/report/closing.h"

#include <fmt/format.h>

#include "base/escape.h"
#include "sim/analysis/prose.h"
#include "sim/report/comparison.h"
#include "sim/report/details.h"

namespace lexigrow {
namespace {

std::string paragraph(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) {
    if (!sentence.empty()) text += for_terminal(sentence) + "\n";
  }
  return text.empty() ? text : text + "\n";
}

/// A paragraph for each part that the terminal shows.
std::string paragraphs(SentencesByPart said) {
  move_to_end(said[Finding::kCourse], said[Finding::kLearnt]);
  for (const char* part : {Finding::kCourse, Finding::kNote, Finding::kMore}) said.erase(part);
  std::string text;
  for (const char* part : {Finding::kAcross, Finding::kAnswer, Finding::kLearnt})
    text += paragraph(std::exchange(said[part], {}));
  for (const auto& section : said) text += paragraph(section.second);
  return text;
}

/// The `table` of correlations comes after any lead.
std::string sentences(const Study& study, const Results& results, const std::string& table) {
  const SummaryView& view = summary_of(results.variants.front());
  const Question asked{view.last_month(), view.main_classes().front(), view.predictors()};
  SentencesByPart said = findings_of(results.variants.front(), asked);
  SentencesByPart across;
  if (!asked.measures.empty())
    across =
        Comparison(study, results).sentences(asked.month, asked.word_class, asked.measures.front());
  move_to_end(said[Finding::kAcross], across[Finding::kAcross]);
  said.erase(Finding::kAcross);
  const std::string start = paragraph(std::exchange(across[Finding::kLead], {})) + table + "\n";
  if (!study.pooled.empty()) return start + paragraphs(across);
  const std::string under =
      study.variants.size() == 1
          ? ""
          : fmt::format("Under {}:\n",
                        for_terminal(in_quotes(study.variants.front().variant.name)));
  return start + paragraphs(across) + under + paragraphs(said);
}

}  // namespace

std::string closing_summary(const Study& study, const Results& results) {
  constexpr std::size_t kMostRows = 40;
  const SummaryView& view = summary_of(results.variants.front());
  TextTable table = study.variants.size() > 1
                        ? variants_table(study, results)
                        : correlations_table(view, view.last_month(), view.main_classes());
  if (table.rows.size() > kMostRows) {
    table.rows.resize(kMostRows);
    table.title += fmt::format("; the first {} rows", kMostRows);
  }
  const VariantResults& first = results.variants.front();
  std::vector<std::string> notes;
  if (!study.is_comparison) {
    notes.emplace_back(trim(share_left_out(first.run)));
    for (std::string& sentence :
         describe_items(first, study.variants.front().variant.settings.learner.min_count))
      notes.push_back(std::move(sentence));
  }
  if (results.synthetic) notes.emplace_back(kSyntheticNotice);
  return "\n" + sentences(study, results, table.render()) + paragraph(notes);
}

std::vector<std::string> closing_cautions(const Study& study, const Results& results) {
  std::vector<std::string> cautions = results.warnings;
  std::vector<std::string> said;
  for (std::size_t variant = 0; variant < study.variants.size(); ++variant) {
    for (const Misfit& misfit : results.variants[variant].misfits) {
      if (!misfit.concerns_most_users() || is_listed(said, misfit.text)) continue;
      said.push_back(misfit.text);
      cautions.push_back(variant == 0 && !study.is_comparison
                             ? misfit.text
                             : study.variants[variant].variant.name + ": " + misfit.text);
    }
  }
  const SummaryView& view = summary_of(results.variants.front());
  if (view.outcome() != kAoa || !study.pooled.empty()) return cautions;
  for (const std::string& word_class : view.main_classes()) {
    for (const std::string& measure : view.main_measures()) {
      const std::string caution = view.caution(view.at(view.last_month(), word_class, measure));
      if (caution.empty()) continue;
      cautions.push_back(study.variants.size() == 1
                             ? caution
                             : study.variants.front().variant.name + ": " + caution);
    }
  }
  return cautions;
}

}  // namespace lexigrow
