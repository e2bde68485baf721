#pragma once

#include <string>
#include <vector>

#include "model/learner.h"
#include "model/random.h"

namespace lexigrow {

using Sentences = std::vector<std::vector<std::string>>;

/// Synthetic, with skewed frequencies.
inline Sentences random_sentences(int seed, std::size_t count, std::size_t words) {
  Random random(seed, "sentences");
  Sentences sentences(count);
  for (auto& sentence : sentences) {
    sentence.resize(1 + random.below(8));
    for (std::string& word : sentence) word = std::to_string(random.below(1 + random.below(words)));
  }
  return sentences;
}

inline void hear_all(Learner& learner, const Sentences& sentences) {
  for (const auto& sentence : sentences) {
    std::vector<WordId> ids(sentence.size());
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = learner.intern(sentence[i]);
    learner.hear(ids);
  }
}

inline LearnerConfig small_config(int min_count = 1, int window = 1) {
  LearnerConfig config;
  config.min_count = min_count;
  config.window = Schedule(window);
  config.dimensions = 12;
  return config;
}

inline LearnerState learn(const LearnerConfig& config, const Sentences& sentences) {
  Learner learner(config);
  hear_all(learner, sentences);
  return learner.state();
}

}  // namespace lexigrow
