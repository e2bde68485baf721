#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/statistics/correlation.h"

/// A table's columns are declared once. Its CSV file, its data on the report's page, its entry in
/// datapackage.json, its types in Python and its section of the manual all come from that.
namespace lexigrow {

/// A file gets only the estimate of an Interval, and the page gets its bounds too.
using TableCell = std::variant<std::string_view, double, float, Interval>;

/// Where a column appears.
enum Appears : unsigned {
  kInFile = 1,
  kOnPage = 2,
  kInBoth = 3,
  kAsKey = 7,  ///< in both, and the page's rows are grouped by it
};

struct TableColumn {
  enum class Type { kString, kInteger, kNumber };

  std::string name;
  std::string meaning;  ///< empty for one that many tables have, and for a bound
  Appears appears = kInFile;
  Type type = Type::kString;
  /// Null for `variant` and `seed`, which the writer of the file supplies.
  std::function<TableCell(const void* row)> get;
};

template <class Row>
struct ColumnOf : TableColumn {
  /// For `variant` and `seed`.
  ColumnOf(const char* called)  // NOLINT(google-explicit-constructor)
      : TableColumn{called,
                    {},
                    kInFile,
                    std::string_view(called) == "seed" ? Type::kInteger : Type::kString} {}

  /// `getter` is a member of Row, or a function of one. Its type gives the column's.
  template <class Getter>
  ColumnOf(std::string called, Getter getter, std::string means = {}, Appears where = kInFile)
      : TableColumn{std::move(called), std::move(means), where} {
    using Value = std::invoke_result_t<Getter, const Row&>;
    static_assert(!std::is_same_v<Value, std::string>, "the text must outlive the call");
    constexpr bool kIsWhole = std::is_integral_v<std::remove_cvref_t<Value>>;
    type = std::is_convertible_v<Value, std::string_view> ? Type::kString
           : kIsWhole                                     ? Type::kInteger
                                                          : Type::kNumber;
    get = [getter](const void* row) {
      using Held = std::conditional_t<kIsWhole, double, Value>;
      return TableCell(static_cast<Held>(std::invoke(getter, *static_cast<const Row*>(row))));
    };
  }
};

/// Getters of the bounds of the Interval that `member` gives.
inline auto low(auto member) {
  return [member](const auto& row) { return Interval(std::invoke(member, row)).low; };
}
inline auto high(auto member) {
  return [member](const auto& row) { return Interval(std::invoke(member, row)).high; };
}

struct TableSpec {
  std::string name;
  std::string about;  ///< one or two sentences that say what a row is
  std::vector<TableColumn> columns;

  [[nodiscard]] std::string file() const { return name + ".csv"; }
};

template <class Row>
struct Table : TableSpec {
  using Columns = std::vector<ColumnOf<Row>>;

  Table(const char* called, const char* rows, const Columns& first, const Columns& rest = {})
      : TableSpec{called, rows, {first.begin(), first.end()}} {
    columns.insert(columns.end(), rest.begin(), rest.end());
  }
};

/// Takes the rows of any table: either a run's files, or the page.
class TableSink {
 public:
  virtual ~TableSink() = default;

  template <class Row>
  void add(const Table<Row>& table, const std::type_identity_t<Row>& row) {
    add_row(table, &row);
  }
  template <class Row>
  void add_all(const Table<Row>& table, const std::vector<Row>& rows) {
    for (const Row& row : rows) add_row(table, &row);
  }

 private:
  virtual void add_row(const TableSpec& table, const void* row) = 0;
};

using TableSpecs = std::vector<const TableSpec*>;

/// Columns that follow the declared ones in a table's file, since they depend on the user's input.
using FurtherColumns = std::map<const TableSpec*, std::vector<TableColumn>>;

/// For a further column that a user has named: `name`, with `_in_file` if the table has taken it.
std::string further_name(const TableSpec& table, const std::string& name);

/// A Frictionless descriptor of the tables' files, as JSON text.
std::string describe_package(const TableSpecs& tables, bool synthetic);
/// The manual's reference to the tables, as Markdown.
std::string describe_tables(const TableSpecs& tables);

}  // namespace lexigrow
