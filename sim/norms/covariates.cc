#include "sim/norms/covariates.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "replay/error.h"

namespace lexigrow {
namespace {

std::vector<std::size_t> choose_columns(const TableReader& table, std::size_t word,
                                        const std::vector<std::string>& names) {
  std::vector<std::size_t> columns;
  for (const std::string& name : names) {
    const Column column = table.column({column_name(name)});
    if (!column) {
      table.fail(fmt::format("analysis.covariate_columns names {}, but the columns are {}", name,
                             fmt::join(table.columns(), ", ")));
    }
    columns.push_back(*column);
  }
  for (std::size_t column = 0; names.empty() && column < table.columns().size(); ++column) {
    if (column != word && !table.columns()[column].empty()) columns.push_back(column);
  }
  return columns;
}

}  // namespace

std::vector<Covariate> read_covariates(TableReader table, const std::vector<std::string>& names) {
  const std::string path = table.name();
  Column word;
  if (!table.find_header([&] {
        word = table.column({"word", "lemma", "uni_lemma"});
        return word && table.columns().size() > 1;
      })) {
    throw DataError(path, 1, "a table of covariates needs a word column and a column of numbers");
  }
  const std::vector<std::size_t> columns = choose_columns(table, *word, names);
  std::vector<std::map<std::string, std::pair<double, double>>> sums(columns.size());
  while (table.next()) {
    std::string spelled = normalise(table.text(word));
    std::erase(spelled, ' ');
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (const auto value = table.number(columns[i])) {
        auto& [total, count] = sums[i][spelled];
        total += *value;
        ++count;
      }
    }
  }
  std::vector<Covariate> covariates(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Covariate& covariate = covariates[i];
    covariate.name = table.columns()[columns[i]];
    if (sums[i].empty()) throw DataError(path + ": column " + covariate.name + " has no numbers");
    for (const auto& [spelled, sum] : sums[i]) {
      covariate.mean += covariate.values[spelled] = sum.first / sum.second;
    }
    covariate.mean /= static_cast<double>(sums[i].size());
  }
  return covariates;
}

}  // namespace lexigrow
