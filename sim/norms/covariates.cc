#include "sim/norms/covariates.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.h"

namespace lexigrow {
namespace {

std::vector<std::size_t> choose_columns(const TableReader& table, Column word, Column month,
                                        const std::vector<std::string>& names) {
  std::vector<std::size_t> columns;
  for (const std::string& name : names) {
    const Column column = table.column({column_name(name)});
    if (!column) {
      table.fail(fmt::format("analysis.covariate_columns names {}, but the columns are {}", name,
                             fmt::join(table.columns(), ", ")));
    }
    if (column != month) columns.push_back(*column);
  }
  for (std::size_t column = 0; names.empty() && column < table.columns().size(); ++column) {
    const std::string& name = table.columns()[column];
    // R's row names and pandas's index are no predictors.
    const bool is_index =
        name.empty() ||
        (column == 0 && is_listed({"x", "unnamed:_0", "1"}, name) && table.columns().size() > 2);
    if (column != word && column != month && !is_index) columns.push_back(*table.column({name}));
  }
  if (columns.empty())
    table.fail("a table of covariates needs a column of numbers beside word and month");
  return columns;
}

std::optional<double> number_in(const TableReader& table, std::size_t column) {
  try {
    return table.number(column);
  } catch (const DataError&) {
    if (std::any_of(table.text(column).begin(), table.text(column).end(),
                    [](char c) { return !is_digit(c) && c != ',' && c != '.'; })) {
      table.fail(
          column,
          "is text; correct it, or name the columns of numbers with analysis.covariate_columns");
    }
    throw;
  }
}

}  // namespace

std::optional<double> Covariate::of(const std::string& word, int month) const {
  const auto found = values.find(word);
  if (found == values.end()) return std::nullopt;
  const auto after = found->second.upper_bound(month);
  return after == found->second.begin() ? std::nullopt : std::optional(std::prev(after)->second);
}

double Covariate::mean(int month) const {
  double total = 0;
  double count = 0;
  for (const auto& entry : values) {
    const auto after = entry.second.upper_bound(month);
    if (after == entry.second.begin()) continue;
    total += std::prev(after)->second;
    ++count;
  }
  return count > 0 ? total / count : 0;
}

std::vector<Covariate> read_covariates(TableReader table, const std::vector<std::string>& names) {
  Column word;
  if (!table.find_header([&] {
        word = table.column({"word", "lemma", "uni_lemma"});
        return word && table.columns().size() > 1;
      })) {
    throw DataError(table.name(), 1,
                    "a table of covariates needs a word column and a column of numbers");
  }
  const Column month = table.column({"month"});
  const std::vector<std::size_t> columns = choose_columns(table, word, month, names);
  std::vector<std::map<std::pair<std::string, double>, std::pair<double, double>>> sums(
      columns.size());
  while (table.next()) {
    const std::string spelled =
        replace_all(replace_all(normalise(table.text(word)), "\u00A0", ""), " ", "");
    const auto from = table.number(month);
    if (month && !from) table.fail(month, "leaves the row with no month; fill it in");
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (const auto value = number_in(table, columns[i])) {
        auto& [total, count] = sums[i][{spelled, from.value_or(0)}];
        total += *value;
        ++count;
      }
    }
  }
  std::vector<Covariate> covariates(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Covariate& covariate = covariates[i];
    covariate.name = table.columns()[columns[i]];
    if (sums[i].empty()) {
      throw DataError(fmt::format(
          "{}: column {} has no numbers; name those that have with analysis.covariate_columns",
          table.name(), covariate.name));
    }
    for (const auto& [key, sum] : sums[i])
      covariate.values[key.first][key.second] = sum.first / sum.second;
  }
  return covariates;
}

}  // namespace lexigrow
