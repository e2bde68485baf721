#pragma once

#include <filesystem>
#include <map>

#include "io/csv_writer.h"
#include "sim/tables/table.h"

namespace lexigrow {

/// Writes rows to CSV files, which appear at commit(). Threads may write to different tables at
/// once. Everything throws WriteError.
class TableFiles : public TableSink {
 public:
  TableFiles(const std::filesystem::path& folder, const TableSpecs& tables, FurtherColumns further,
             bool synthetic);
  /// The tables with their further columns.
  [[nodiscard]] const TableSpecs& written() const { return written_; }
  void commit();

  /// The rows that follow are those of the first of these seeds. end_seeds() writes them again
  /// under each of the others.
  void begin_seeds(std::vector<int> seeds) { seeds_ = std::move(seeds); }
  void end_seeds();

  std::string variant;  ///< of the rows that follow

 private:
  void add_row(const TableSpec& table, const void* row) override;

  struct File {
    File(const std::filesystem::path& folder, TableSpec whole, bool synthetic);

    TableSpec table;
    CsvWriter writer;
    /// Of the rows to repeat: the cells before and after the seed in turn, and where each ends.
    std::string cells;
    std::vector<std::size_t> ends;
  };

  std::map<const TableSpec*, File> files_;
  TableSpecs written_;
  std::vector<int> seeds_ = {0};
};

}  // namespace lexigrow
