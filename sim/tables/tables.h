#pragma once

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

#include "io/csv_writer.h"
#include "sim/analysis/analyse.h"
#include "sim/analysis/pooled.h"
#include "sim/store/table_names.h"

namespace lexigrow {

/// Writes the rows of a run's tables. The files appear at commit().
class Tables {
 public:
  Tables(const std::filesystem::path& folder, const std::vector<std::string>& varied,
         bool synthetic);

  /// The rows that follow belong to this variant.
  void begin_variant(const std::string& name, const Settings& settings);
  /// Its measures, input and networks. The rows that follow belong to its seed.
  void begin_run(const RunRecords& records, const WordList& list,
                 const std::vector<int>& measured_months);

  void add_matches(const std::vector<Match>& matches);
  void add_exclusions(const std::vector<Exclusion>& excluded);
  void add_analysis(const RunAnalysis& found);
  void add_summary(const std::vector<SummaryRow>& rows);
  void add_contrasts(const std::string& baseline, const std::vector<ContrastRow>& rows);

  void add_pooled(const std::vector<PooledEstimate>& estimates);

  void commit();

 private:
  CsvWriter& table(Table which) { return writers_[static_cast<std::size_t>(which)]; }
  void add(Table which, const std::vector<CorrelationRow>& rows);
  void add_prediction(const Prediction& prediction);
  void add_growth(const std::vector<GrowthRow>& rows);
  void add_measures(const Checkpoint& checkpoint, const WordList& list);
  void add_networks(const Checkpoint& checkpoint);

  std::vector<std::string> varied_;
  std::string variant_;
  int seed_ = 0;
  std::deque<CsvWriter> writers_;
};

/// One variant's rows of a folder's summary.csv. Throws DataError.
std::vector<SummaryRow> read_summary_table(const std::filesystem::path& folder,
                                           const std::string& variant);

}  // namespace lexigrow
