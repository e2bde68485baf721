#pragma once

#include <string>
#include <vector>

#include "base/text_table.h"
#include "sim/analysis/study.h"

/// The smaller tables and the prose of the report.
namespace lexigrow {

TextTable exclusions_table(const std::vector<Exclusion>& excluded);
/// One sentence; none for a run of release 0.1.0, which did not count it.
std::string share_left_out(const RunSummary& summary);
TextTable input_table(const RunRecords& records);
TextTable networks_table(const std::vector<NetworkSummary>& networks, int month);
/// The items that are unmatched, censored, doubtful or edited.
TextTable items_table(const WordList& list);
TextTable contrasts_table(const Study& study, const Results& results);
TextTable settings_table(const Study& study);

/// A paragraph that a paper can adapt, describing the first variant.
std::string methods_paragraph(const Study& study, const Results& results);

}  // namespace lexigrow
