#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/analysis/correlations.h"

namespace lexigrow {

/// What a row allows to be said, in a word or two.
const char* verdict(const SummaryRow& row);

/// The coefficient of a row that a reader has chosen.
const Interval& chosen(const Association& row, const Question& asked, bool is_partial = false);

/// Why a link is not clear although the chosen coefficient's interval leaves out 0, as a clause.
/// Empty if it is clear, or if that interval holds 0.
std::string_view doubt(const SummaryRow& row, const Question& asked, bool is_partial = false);

/// One variant's correlations, to look up. Its rows and its catalogue must outlive it.
class SummaryView {
 public:
  using Series = std::vector<const SummaryRow*>;

  SummaryView(const std::vector<SummaryRow>& rows, const Catalogue& catalogue);

  /// Of a measure or a model.
  [[nodiscard]] std::string label(const std::string& name) const { return catalogue_.label(name); }
  /// For a column's heading: a density goes by its model's name.
  [[nodiscard]] std::string short_name(const std::string& measure) const;

  [[nodiscard]] int last_month() const { return last_month_; }
  [[nodiscard]] bool has_seeds() const { return has_seeds_; }
  /// Age of acquisition or, without norms, log frequency.
  [[nodiscard]] const std::string& outcome() const { return outcome_; }
  [[nodiscard]] const std::vector<std::string>& classes() const { return classes_; }
  /// Nouns and verbs, or all words where there are neither.
  [[nodiscard]] std::vector<std::string> main_classes() const;
  /// The headline measures that it has: the models', then the covariates.
  [[nodiscard]] std::vector<std::string> predictors() const;
  /// The predictors(), and log frequency if there are norms.
  [[nodiscard]] std::vector<std::string> main_measures() const;

  /// The correlations with the outcome at the main threshold, by month.
  [[nodiscard]] const Series& series(const std::string& word_class,
                                     const std::string& measure) const;
  /// One month of series(), or a row of missing values.
  [[nodiscard]] const SummaryRow& at(int month, const std::string& word_class,
                                     const std::string& measure) const;

  /// A clause, with no capital or full stop, if one word carries the row's correlation.
  [[nodiscard]] std::string caution(const SummaryRow& row) const;

 private:
  const Catalogue& catalogue_;
  std::map<std::array<std::string, 3>, Series> series_;
  int last_month_ = 0;
  bool has_seeds_ = false;
  std::vector<std::string> classes_;
  std::string outcome_ = kLogFrequency;
};

/// What the correlation analysis has found in a variant.
const SummaryView& summary_of(const Subject& variant);

/// The sentences on a variant's correlations. `common` has those of its last month on the words
/// that every model scores, if the models score different words.
std::vector<Finding> correlation_findings(const Subject& variant, const SummaryView& common,
                                          const Question& asked);

}  // namespace lexigrow
