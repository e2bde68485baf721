#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/text_table.h"
#include "sim/analysis/summary_view.h"
#include "sim/study/results.h"

/// The main results in a few words and rows, for the terminal and the page alike.
namespace lexigrow {

inline constexpr const char* kSyntheticNotice =
    "These data are synthetic: the results say nothing about children.";

/// Ends the title of a table in which a cell is marked.
inline constexpr const char* kMarkNote = "; * too little speech for this measure";

/// The main measures at one month, with the baselines and every coefficient.
TextTable correlations_table(const SummaryView& view, int month,
                             const std::vector<std::string>& word_classes);
/// Only r of the main measures and classes, at the last month.
TextTable brief_table(const SummaryView& view);

/// What every analysis says of a variant.
std::vector<Finding> findings_of(const Subject& variant, const Question& asked);

/// Whether a variant's correlation and the baseline's are over the same words. `both` is their
/// contrast, if they have one.
bool are_same_words(const SummaryRow& level, const SummaryRow& baseline, const ContrastRow* both);

/// Each variant's main correlations at its last month. Under a variant that scores other words than
/// the first, another row gives both on the words that they share.
TextTable variants_table(const Study& study, const Results& results);

}  // namespace lexigrow
