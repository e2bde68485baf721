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

/// Takes the sentences of these parts out of `said`, without the details. No parts are all.
std::string take_paragraph(std::vector<Finding>& said, const std::vector<std::string>& parts = {}) {
  std::vector<std::string> sentences;
  for (Finding& finding : said) {
    if (!finding.is_detail && (parts.empty() || is_listed(parts, finding.part)))
      sentences.push_back(std::exchange(finding.text, {}));
  }
  return paragraph(sentences);
}

/// The `table` of correlations comes after any lead. Where variants are compared, the first one's
/// own findings are left to the page.
std::string sentences(const Study& study, const Results& results, const std::string& table) {
  const VariantResults& first = results.variants.front();
  const SummaryView& view = summary_of(first);
  const Question asked{view.last_month(), view.main_classes().front(), view.predictors()};
  std::vector<Finding> own = findings_of(first, asked);
  std::vector<Finding> said = Comparison(study, results).findings(asked);
  std::string text = take_paragraph(said, {Finding::kLead});
  text += table + "\n" + take_paragraph(own, {Finding::kTerms});
  if (said.empty()) said = std::move(own);
  for (const std::vector<std::string>& parts : std::vector<std::vector<std::string>>{
           {Finding::kAcross}, {Finding::kAnswer}, {Finding::kLearnt, Finding::kCourse}, {}})
    text += take_paragraph(said, parts);
  return text;
}

}  // namespace

std::string closing_summary(const Study& study, const Results& results) {
  constexpr std::size_t kMostRows = 40;
  TextTable table = study.variants.size() > 1 ? variants_table(study, results)
                                              : brief_table(summary_of(results.variants.front()));
  if (table.rows.size() > kMostRows) {
    table.rows.resize(kMostRows);
    table.title += fmt::format("; the first {} rows", kMostRows);
  }
  const VariantResults& first = results.variants.front();
  std::vector<std::string> notes;
  if (!study.is_comparison) {
    notes.emplace_back(trim(share_left_out(first.run)));
    notes.push_back(
        describe_items(first, study.variants.front().variant.settings.learner.min_count));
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
