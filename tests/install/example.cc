// Feeds utterances to a learner through the installed libraries, and prints a word's neighbour.

#include <iostream>

#include "model/learner.h"
#include "model/network.h"

int main() try {
  lexigrow::Learner learner({});
  for (int i = 0; i < 2000; ++i) {
    for (const auto& [verb, noun] : {std::pair("feed", "dog"), {"feed", "cat"}, {"drive", "car"}}) {
      learner.hear(std::vector{learner.intern(verb), learner.intern(noun)});
    }
  }
  const lexigrow::LearnerState state = learner.state();
  const lexigrow::Row dog = state.vocabulary.rows()[learner.intern("dog")];
  const lexigrow::Row nearest = lexigrow::nearest_words(state.skipgram.words, dog, 1).front().row;
  std::cout << state.vocabulary.words[state.vocabulary.admitted[nearest]] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
