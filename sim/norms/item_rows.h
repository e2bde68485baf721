#pragma once

#include <set>
#include <string>

#include "io/table_reader.h"
#include "sim/norms/norms.h"

namespace lexigrow {

/// The rows of a table of norms that are about words, and the items that they name.
class ItemRows {
 public:
  /// The column that names the items, if the table has one.
  static Column name_column(const TableReader& table);

  /// With `has_words`, a `word` column gives each item's corpus word.
  ItemRows(const TableReader& table, const NormsOptions& options, bool has_words);

  /// Whether the table's current row is about a word and the wanted measure.
  bool accepts_row();

  [[nodiscard]] Item item() const;
  [[nodiscard]] std::string form() const;
  [[nodiscard]] std::string_view id() const { return table_.text(id_); }
  /// Equal for rows that write an item in the same way.
  using Cells = std::vector<std::string>;
  [[nodiscard]] Cells cells() const;
  /// The columns of Cells.
  [[nodiscard]] const std::vector<Column>& telling() const { return telling_; }
  /// A quicker accepts_row(), which is true only if the row has the cells of one that was accepted.
  bool repeats(const Cells& accepted);

  /// Once all are read: says what was passed over. Throws DataError if that was all of them, or if
  /// the rows mix languages or measures.
  void finish(Norms& norms) const;

 private:
  const TableReader& table_;
  const NormsOptions& options_;
  Column name_, word_, kind_, id_, class_, category_, broad_class_, language_, form_, measure_,
      decision_;
  std::vector<Column> telling_;
  std::size_t taken_ = 0;
  std::size_t other_measure_ = 0;
  std::size_t total_line_ = 0;  // of the last row taken, if it may be a total
  std::set<std::string> nameless_;
  std::set<std::string, std::less<>> languages_;
  std::set<std::string> measures_;
  mutable std::set<std::string> unknown_categories_;
};

}  // namespace lexigrow
