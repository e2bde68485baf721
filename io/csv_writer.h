#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/output_file.h"

namespace lexigrow {

/// Cells that are ready to write.
struct CsvCells {
  std::string text;
};

/// Writes a table that R, pandas and spreadsheets read alike. NaN is an empty cell, other numbers
/// keep all their digits, and text that would run as a formula gets a leading apostrophe.
class CsvWriter {
 public:
  /// A table of `synthetic` data gets a last column that says so.
  CsvWriter(const std::filesystem::path& path, const std::vector<std::string>& header,
            bool synthetic, char delimiter = ',');

  template <class... Cells>
  void row(const Cells&... cells) {
    (cell(cells), ...);
    end_row();
  }
  /// For cells that many rows share.
  template <class... Cells>
  CsvCells format(const Cells&... cells) {
    (cell(cells), ...);
    return {std::exchange(line_, {})};
  }
  void commit() { file_.commit(); }

  // For a row that is written cell by cell.
  void cell(std::string_view text);
  void cell(const CsvCells& cells) { line_ += cells.text; }
  void cell(double number);
  void cell(float number);
  template <std::integral Integer>
  void cell(Integer number) {
    whole_cell(static_cast<std::int64_t>(number));
  }
  /// The row's cells so far.
  [[nodiscard]] std::string_view line() const { return line_; }
  void end_row();

 private:
  void whole_cell(std::int64_t number);

  OutputFile file_;
  bool synthetic_;
  char delimiter_;
  std::string line_;
};

}  // namespace lexigrow
