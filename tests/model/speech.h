#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/learner.h"
#include "model/random.h"
#include "model/skipgram.h"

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

/// With Skipgram as its one model.
inline std::unique_ptr<Learner> make_learner(const LearnerConfig& config,
                                             const SkipgramConfig& skipgram = {},
                                             const LearnerState& state = {}) {
  auto learner = std::make_unique<Learner>(config, state);
  learner->add_model("skipgram", std::make_unique<Skipgram>(
                                     config, skipgram, SkipgramState(state.model("skipgram"))));
  return learner;
}

inline LearnerState learn(const LearnerConfig& config, const Sentences& sentences,
                          const SkipgramConfig& skipgram = {}) {
  const auto learner = make_learner(config, skipgram);
  hear_all(*learner, sentences);
  return learner->state();
}

inline SkipgramState skipgram_of(const LearnerState& state) {
  return SkipgramState(state.model("skipgram"));
}

}  // namespace lexigrow
