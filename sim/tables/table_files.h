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

  // The values of those columns in the rows that follow.
  std::string variant;
  int seed = 0;

 private:
  void add_row(const TableSpec& table, const void* row) override;

  struct File {
    File(const std::filesystem::path& folder, TableSpec whole, bool synthetic);

    TableSpec table;
    CsvWriter writer;
  };

  std::map<const TableSpec*, File> files_;
  TableSpecs written_;
};

}  // namespace lexigrow
