#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/table_reader.h"

namespace lexigrow {

/// A number for each word, from a column of a user's table.
struct Covariate {
  std::string name;
  /// By word, then by the month from which each holds; in a table without months, that is 0.
  std::unordered_map<std::string, std::map<double, double>> values;

  /// The latest at or before `month`.
  [[nodiscard]] std::optional<double> of(const std::string& word, int month) const;
  /// Over the words of the whole table that have a value by then; 0 if none has.
  [[nodiscard]] double mean(int month) const;
};

/// The named columns of a table with a `word` column, or all its other columns but `month` if none
/// is named. Rows with the same word and month are averaged. Throws DataError.
std::vector<Covariate> read_covariates(TableReader table, const std::vector<std::string>& names);

}  // namespace lexigrow
