#pragma once

#include <fmt/format.h>

#include "model/random.h"
#include "sim/analysis/checkpoint.h"
#include "sim/scenario/settings.h"
#include "sim/study/contrasts.h"

namespace lexigrow {

/// One synthetic checkpoint of admitted nouns, with every measure drawn at random.
struct MadeStudy {
  explicit MadeStudy(std::size_t words, int seed = 1) : random(seed, "made study") {
    list.matches.resize(words);
    list.classes = {{"nouns"}, {kAllClasses}};
    for (std::size_t word = 0; word < words; ++word) {
      list.words.push_back({fmt::format("w{:04}", word), "nouns", 0, 0});
      for (WordList::Class& word_class : list.classes) word_class.words.push_back(word);
      checkpoint.places.push_back(static_cast<std::int32_t>(word));
    }
    checkpoint.admitted.assign(words, true);
    for (const MeasureSpec& spec : catalogue.specs()) {
      checkpoint.measures.push_back({spec.name, spec.threshold, {}, &spec});
      for (std::size_t word = 0; word < words; ++word)
        checkpoint.measures.back().values.push_back(1 + 9 * random.uniform());
    }
  }

  std::vector<double>& values(const std::string& name) {
    return checkpoint.measures[checkpoint.find(name) - checkpoint.measures.data()].values;
  }
  void set_ages(const std::vector<double>& ages) {
    for (std::size_t word = 0; word < ages.size(); ++word) list.words[word].aoa = ages[word];
  }

  [[nodiscard]] std::vector<WordScores> scores() const {
    return correlation_scores(checkpoint, list);
  }
  Moment moment(Record record = {}) { return {std::move(record), {}, {&checkpoint, 1}, true}; }

  Random random;
  Catalogue catalogue = Settings().catalogue();
  WordList list;
  Checkpoint checkpoint;
};

}  // namespace lexigrow
