#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/analysis/contrasts.h"
#include "sim/analysis/growth.h"
#include "sim/analysis/prediction.h"
#include "sim/output/csv_writer.h"

namespace lexigrow {

/// The columns of a run's tables. docs/outputs.md describes them. The files appear at commit().
class Tables {
 public:
  Tables(const std::filesystem::path& folder, const std::vector<std::string>& varied,
         bool synthetic);

  /// The rows that follow belong to this variant.
  void begin_variant(const std::string& name, const Settings& settings);
  /// Its measures, input and networks. The rows that follow belong to its seed.
  void begin_trial(const Trial& trial, const WordList& list);

  void add_matches(const std::vector<Match>& matches);
  void add_exclusions(const std::vector<Exclusion>& excluded);
  void add_correlations(const std::vector<CorrelationRow>& rows) { add(correlations_, rows); }
  void add_cohort(const std::vector<CorrelationRow>& rows) { add(cohort_, rows); }
  void add_prediction(const std::vector<PredictionRow>& rows);
  void add_growth(const std::vector<GrowthRow>& rows);
  void add_summary(const std::vector<SummaryRow>& rows);
  void add_contrasts(const std::string& baseline, const std::vector<ContrastRow>& rows);

  void commit();

 private:
  void add(CsvWriter& table, const std::vector<CorrelationRow>& rows);
  void add_measures(const Checkpoint& checkpoint, const WordList& list);
  void add_networks(const Checkpoint& checkpoint);

  std::vector<std::string> varied_;
  std::string variant_;
  int seed_ = 0;
  CsvWriter variants_, measures_, input_, networks_, matches_, excluded_, correlations_, cohort_,
      prediction_, growth_, summary_, contrasts_;
};

/// One variant's rows of a folder's summary.csv. Throws DataError.
std::vector<SummaryRow> read_summary_table(const std::filesystem::path& folder,
                                           const std::string& variant);

}  // namespace lexigrow
