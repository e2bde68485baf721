#pragma once

#include <string>
#include <vector>

#include "sim/analysis/study.h"
#include "sim/output/text_table.h"

/// The main results in a few words and rows, for the terminal and the page alike.
namespace lexigrow {

inline constexpr const char* kSyntheticNotice =
    "These data are synthetic: the results say nothing about children.";

/// `skipgram_density` is "Skipgram density", and `function_words` is "function words".
std::string label_of(const std::string& name);

/// For a column's heading: skipgram, svd or frequency.
std::string short_name(const std::string& measure);

/// One variant's correlations, to look up.
class SummaryView {
 public:
  SummaryView(const std::vector<SummaryRow>& rows, std::size_t variant);

  [[nodiscard]] int last_month() const { return rows_.empty() ? 0 : rows_.back()->topic.month; }
  /// Age of acquisition or, without norms, log frequency.
  [[nodiscard]] const std::string& outcome() const { return outcome_; }
  [[nodiscard]] const std::vector<std::string>& classes() const { return classes_; }
  /// Nouns and verbs, or all words where there are neither.
  [[nodiscard]] std::vector<std::string> main_classes() const;
  /// Those that were measured, Skipgram's first.
  [[nodiscard]] std::vector<std::string> densities() const;

  /// Those, and the frequency baseline if there are norms.
  [[nodiscard]] std::vector<std::string> main_measures() const;

  /// By month, at the first threshold. Against the outcome unless told otherwise.
  [[nodiscard]] std::vector<const SummaryRow*> series(const std::string& word_class,
                                                      const std::string& measure,
                                                      const std::string& against = {}) const;
  /// A row of missing values if there is none.
  [[nodiscard]] const SummaryRow& at(int month, const std::string& word_class,
                                     const std::string& measure,
                                     const std::string& against = {}) const;

  /// The main measures at one month, with the frequency baseline.
  [[nodiscard]] TextTable table(int month, const std::vector<std::string>& word_classes) const;

 private:
  std::vector<const SummaryRow*> rows_;
  std::vector<std::string> classes_;
  std::string outcome_ = kLogFrequency;
};

/// Each variant's main correlations at its last month.
TextTable variants_table(const Study& study, const Results& results);

/// Plain sentences on the first variant: density, frequency, and density given frequency.
std::vector<std::string> findings(const Results& results);

}  // namespace lexigrow
