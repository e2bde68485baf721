#pragma once

#include <string>
#include <vector>

#include "base/text_table.h"
#include "sim/study/results.h"

/// The smaller tables of the report.
namespace lexigrow {

TextTable exclusions_table(const std::vector<Exclusion>& excluded);
/// One sentence; none for a run of release 0.1.0, which did not count it.
std::string share_left_out(const RunSummary& summary);
TextTable networks_table(const std::vector<NetworkSummary>& networks, int month);
/// Accounts for every item of a class. Empty if the norms have none.
std::string describe_items(const VariantResults& result, int min_count,
                           const std::string& word_class = kAllClasses);
/// A variant's corpora that have a name. Some transcripts have a template's placeholder instead.
std::vector<std::string> named_corpora(const VariantResults& result);
/// A variant's corpora, as a heading names them. Empty for synthetic speech, or if they have no
/// names.
std::string name_corpora(const VariantResults& result);
/// The items that are unmatched, censored, doubtful or edited.
TextTable items_table(const VariantResults& result, int min_count);
TextTable settings_table(const Settings& settings, const std::vector<std::string>& varied);

}  // namespace lexigrow
