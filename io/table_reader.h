#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "io/line_reader.h"

namespace lexigrow {

/// A column's position, or nothing where the table lacks it. An absent column reads as missing.
using Column = std::optional<std::size_t>;

inline constexpr const char* kTotalRow = "this row is a total of the others, not data; delete it";

/// In lower case, with spaces, dots and hyphens as underscores.
std::string column_name(std::string_view written);

/// The file's heading for each of lexigrow's column names that the user has given one.
using ColumnNames = std::map<std::string, std::string>;

/// Reads delimited text as R, pandas and spreadsheets save it, one row at a time.
/// Every failure is a DataError that names the file and line.
class TableReader {
 public:
  explicit TableReader(LineReader lines, ColumnNames names = {})
      : lines_(std::move(lines)), names_(std::move(names)) {}

  /// Passes over titles to the first line that `is_header` accepts when split at commas,
  /// semicolons, tabs or bars; that also settles the delimiter. The test looks at columns(). If it
  /// accepts none, columns() and line() are left as the likeliest header's, for the caller's
  /// message.
  bool find_header(const std::function<bool()>& is_header);

  /// As column_name() gives them, or under the names that the user has given.
  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  /// As they are written.
  [[nodiscard]] const std::vector<std::string>& headings() const { return headings_; }
  /// The first of `names` that the table has.
  [[nodiscard]] Column column(std::initializer_list<std::string_view> names) const;

  /// The headings, for a message.
  [[nodiscard]] std::string list_headings() const;
  /// Removes from `names` those whose headings it has.
  void erase_found(ColumnNames& names) const;

  /// Moves to the next row that holds anything.
  bool next();

  /// The trimmed cell, empty where it is missing. Valid until next().
  [[nodiscard]] std::string_view text(Column column) const;
  /// Whether the cell says NA, and is not merely empty.
  [[nodiscard]] bool is_na(Column column) const {
    return column && text(column).empty() && !raw(*column).empty();
  }
  /// Accepts a decimal point or comma. One that the rest of the file shows could be a thousands
  /// separator is refused, here or when the rest is read.
  [[nodiscard]] std::optional<double> number(Column column) const;
  /// A whole number that is not negative.
  [[nodiscard]] std::optional<double> count(Column column) const;

  /// True only if the cell is as it was in the row before, or there is no such column.
  [[nodiscard]] bool is_unchanged(Column column) const { return !column || *column < unchanged_; }

  /// The row's line before this column, and from it on. Both are empty if the line has quotes.
  [[nodiscard]] std::pair<std::string_view, std::string_view> cut_before(std::size_t column) const;

  [[nodiscard]] const std::string& name() const { return lines_.name(); }
  /// Where the current row starts.
  [[nodiscard]] std::size_t line() const { return line_; }
  /// Whether the row's first filled cell is a label such as "Total".
  [[nodiscard]] bool looks_like_total() const;
  /// In such a row, that is given as the cause.
  [[noreturn]] void fail(const std::string& cause) const;
  /// Fails with "column C holds 'V', which " and then `cause`.
  [[noreturn]] void fail(Column column, const std::string& cause) const;

 private:
  struct Cell {
    std::size_t start = 0;  // in row_
    std::size_t size = 0;
    bool quoted = false;
  };

  /// What the numbers so far say of the point, or of the comma.
  struct Mark {
    bool is_decimal = false;
    std::optional<DataError> doubt;  // of the first number in which it could group thousands
  };

  void note_mark(Column column, char written, Mark& mark, const Mark& other) const;
  bool split_row(std::string_view line, bool may_continue);
  bool read_quoted(std::string_view& line, bool may_continue);
  [[nodiscard]] std::string_view raw(std::size_t cell) const;
  void take_row_as_header();
  void fit_row_to_header();

  LineReader lines_;
  ColumnNames names_;
  char delimiter_ = ',';
  bool is_searching_ = false;  // for the header
  std::vector<std::string> columns_;
  std::vector<std::string> headings_;
  std::string header_line_;
  std::string row_;
  std::vector<Cell> cells_;
  bool has_row_ = false;
  bool is_plain_ = false;      // row_ is a line of data as it was, and cells_ are its first
  std::size_t unchanged_ = 0;  // cells
  std::size_t line_ = 0;
  std::optional<bool> has_row_names_;
  mutable Mark point_;
  mutable Mark comma_;
};

/// Throws DataError for any of the names that no table turned out to have.
void refuse_unfound(const ColumnNames& names, const char* setting);

}  // namespace lexigrow
