#pragma once

#include <string>
#include <vector>

#include "sim/report/headline.h"

namespace lexigrow {

/// What may be said of a study's variants together, or of the runs that it pools.
class Comparison {
 public:
  Comparison(const Study& study, const Results& results);

  /// Each variant stands at its latest checkpoint up to `month`. Nothing for a single variant.
  /// It is about the first of the measures that are asked for.
  [[nodiscard]] std::vector<Finding> findings(const Question& asked) const;

 private:
  [[nodiscard]] std::size_t count() const { return results_.variants.size(); }
  [[nodiscard]] const SummaryView& view(std::size_t variant) const {
    return summary_of(results_.variants[variant]);
  }
  [[nodiscard]] const std::string& name(std::size_t variant) const {
    return across_.names[variant];
  }
  [[nodiscard]] const SummaryRow& row(std::size_t variant, const Question& asked) const;
  [[nodiscard]] const ContrastRow* contrast(std::size_t variant, const Question& asked) const;

  /// Whether a variant and the first score the same words.
  [[nodiscard]] bool has_same_words(std::size_t variant, const Question& asked) const;

  [[nodiscard]] std::string levels(const Question& asked) const;
  [[nodiscard]] std::vector<std::string> differences(const Question& asked) const;
  [[nodiscard]] std::string equal_speech(const Question& asked) const;
  [[nodiscard]] std::string shortfalls(const Question& asked) const;
  [[nodiscard]] std::string authors(const Question& asked) const;
  [[nodiscard]] std::vector<std::string> pooled(const Question& asked) const;

  const Study& study_;
  const Results& results_;
  Across across_;
};

}  // namespace lexigrow
