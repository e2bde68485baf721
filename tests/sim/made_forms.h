#pragma once

#include <numeric>

#include "sim/analysis/residuals.h"
#include "tests/sim/made_study.h"

namespace lexigrow {

/// Synthetic children's forms on a MadeStudy's words, which get categories and vectors.
struct MadeForms : MadeStudy {
  /// What makes words go together. The vectors always reflect category, order, sex and age, so each
  /// of those could be mistaken for an effect of the vectors.
  enum Cause { kNothing, kCategory, kOrder, kSex, kAge, kVectors };
  static constexpr std::size_t kDimensions = 10;
  static constexpr std::size_t kCategorySize = 30;

  MadeForms(std::size_t words, std::size_t children, Cause cause, int seed)
      : MadeStudy(words, seed), vectors(words, kDimensions) {
    list.forms = {std::make_shared<Forms>()};
    forms().about = {{"sex"}};
    for (std::uint32_t word = 0; word < words; ++word) add_word(word);
    for (std::size_t child = 0; child < children; ++child) add_child(cause);
  }

  Forms& forms() { return *list.forms.front(); }
  [[nodiscard]] WordSpace space() const { return {"svd", vectors}; }

  Matrix vectors;

 private:
  /// A series in which each value resembles the one before.
  double drift(double before) { return 0.7 * before + 0.7 * random.normal(); }

  void add_word(std::uint32_t word) {
    const std::size_t category = word / kCategorySize;
    Item item{list.words[word].word, "nouns"};
    item.category = std::to_string(category);
    list.matches[word] = {item, item.name, {item.name}, 100, decision::kMatched};
    forms().items.push_back(word);
    difficulties_.push_back(1.5 * random.normal());
    const auto row = vectors.row(word);
    for (float& value : row) value = static_cast<float>(random.normal());
    row[2] = static_cast<float>(drift(word == 0 ? 0 : vectors.row(word - 1)[2]));
    row[3 + category % (kDimensions - 3)] += 2;
  }

  void add_child(Cause cause) {
    const int age = 16 + static_cast<int>(random.below(15));
    const int sex = random.below(2) == 0 ? -1 : 1;
    forms().ids.push_back(std::to_string(forms().size()));
    forms().ages.push_back(age);
    forms().about.front().values.emplace_back(sex > 0 ? "Female" : "Male");
    const double ability = 0.15 * (age - 23) + random.normal();
    std::array<double, kDimensions> interests;
    for (double& interest : interests) interest = 0.25 * random.normal();
    double pull = 0;
    for (std::size_t word = 0; word < vectors.rows(); ++word) {
      const auto row = vectors.row(word);
      if (cause == kCategory && word % kCategorySize == 0) pull = random.normal();
      if (cause == kOrder) pull = drift(pull);
      if (cause == kSex) pull = 0.5 * sex * row[0];
      if (cause == kAge) pull = 0.1 * (age - 23) * row[1];
      if (cause == kVectors)
        pull = std::inner_product(row.begin(), row.end(), interests.begin(), 0.0);
      const double odds = std::exp(ability - difficulties_[word] + pull);
      forms().responses += random.uniform() < odds / (1 + odds) ? Forms::kYes : Forms::kNo;
    }
  }

  std::vector<double> difficulties_;
};

}  // namespace lexigrow
