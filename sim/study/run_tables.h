#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/study/results.h"

/// The tables that belong to no analysis: what went in, and what is made of several variants.
namespace lexigrow {

struct VariantRow {
  std::vector<std::string> values;  ///< of the settings that vary
};
struct BaselineContrast : ContrastRow {
  std::string_view baseline;
};

extern const Table<VariantRow> kVariantTable;
extern const Table<InputRow> kInputTable;
extern const Table<Match> kMatchTable;
extern const Table<Exclusion> kExcludedTable;
extern const Table<PooledRow> kPooledTable;
const Table<BaselineContrast>& contrast_table();

void write_measures(const Checkpoint& checkpoint, const WordList& list, TableSink& files);
void write_words(const Checkpoint& checkpoint, const WordList& list, TableSink& files);
void write_networks(const Checkpoint& checkpoint, TableSink& files);

/// Every table of a run's folder, the analyses' too.
TableSpecs all_tables();
FurtherColumns further_columns(const Study& study);
std::vector<std::string> table_file_names();

/// One variant's rows of a folder's summary.csv. Throws DataError.
std::vector<SummaryRow> read_summary_table(const std::filesystem::path& folder,
                                           const std::string& variant);

}  // namespace lexigrow
