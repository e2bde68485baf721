#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "replay/table_reader.h"

namespace lexigrow {

/// A number for each word, from a user's table.
struct Covariate {
  std::string name;
  std::unordered_map<std::string, double> values;
  double mean = 0;  ///< over the whole table

  /// A word that the table lacks takes the mean.
  [[nodiscard]] double of(const std::string& word) const {
    const auto found = values.find(word);
    return found == values.end() ? mean : found->second;
  }
};

/// The named columns of a table with a `word` column, or all its other columns if none is named.
/// Rows with the same word are averaged. Throws DataError.
std::vector<Covariate> read_covariates(TableReader table, const std::vector<std::string>& names);

}  // namespace lexigrow
