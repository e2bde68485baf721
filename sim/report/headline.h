#pragma once

#include <string>
#include <vector>

#include "base/text_table.h"
#include "sim/analysis/study.h"

/// The main results in a few words and rows, for the terminal and the page alike.
namespace lexigrow {

inline constexpr const char* kSyntheticNotice =
    "These data are synthetic: the results say nothing about children.";

/// Ends the title of a table in which a cell is marked.
inline constexpr const char* kMarkNote = "; * too little speech for this measure";

/// Of a word class, the outcome or a setting: `function_words` is "function words".
std::string label_of(const std::string& name);

/// One variant's correlations, to look up.
class SummaryView {
 public:
  SummaryView(const std::vector<SummaryRow>& rows, std::size_t variant, const Catalogue& catalogue);
  SummaryView(const Results& results, std::size_t variant)
      : SummaryView(results.summary, variant, results.catalogue) {}

  /// Of a measure or a model.
  [[nodiscard]] std::string label(const std::string& name) const { return catalogue_.label(name); }
  /// For a column's heading: a density goes by its model's name.
  [[nodiscard]] std::string short_name(const std::string& measure) const;

  [[nodiscard]] int last_month() const { return rows_.empty() ? 0 : rows_.back()->topic.month; }
  /// Age of acquisition or, without norms, log frequency.
  [[nodiscard]] const std::string& outcome() const { return outcome_; }
  [[nodiscard]] const std::vector<std::string>& classes() const { return classes_; }
  /// Nouns and verbs, or all words where there are neither.
  [[nodiscard]] std::vector<std::string> main_classes() const;
  /// The headline measures that it has: the models', then the covariates.
  [[nodiscard]] std::vector<std::string> predictors() const;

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

  [[nodiscard]] bool has_speech(const Topic& topic) const {
    return at(topic.month, topic.word_class, topic.measure).too_little_speech.empty();
  }

  /// The main measures at one month, with the frequency baseline.
  [[nodiscard]] TextTable table(int month, const std::vector<std::string>& word_classes) const;

 private:
  const Catalogue& catalogue_;
  std::vector<const SummaryRow*> rows_;
  std::vector<std::string> classes_;
  std::string outcome_ = kLogFrequency;
};

/// Each variant's main correlations at its last month.
TextTable variants_table(const Study& study, const Results& results);

/// The pooled estimates that are shown: for nouns and for the vectors' gain.
std::vector<const PooledEstimate*> main_pooled(const Results& results);
std::string pooled_label(const PooledEstimate& estimate, const Catalogue& catalogue);

}  // namespace lexigrow
