#include "model/vocabulary.h"

#include <utility>

namespace lexigrow {

std::vector<Row> WordTallies::rows() const {
  std::vector<Row> result(words.size(), kNotAdmitted);
  for (Row row = 0; row < admitted.size(); ++row) result[admitted[row]] = row;
  return result;
}

Vocabulary::Vocabulary(int min_count, WordTallies tallies)
    : min_count_(min_count),
      tallies_(std::move(tallies)),
      rows_(tallies_.rows()),
      last_episode_(rows_.size()) {
  for (WordId id = 0; id < tallies_.words.size(); ++id) ids_.emplace(tallies_.words[id], id);
}

WordId Vocabulary::intern(std::string_view word) {
  const auto [entry, is_new] = ids_.emplace(word, static_cast<WordId>(ids_.size()));
  if (is_new) {
    tallies_.words.emplace_back(word);
    rows_.push_back(kNotAdmitted);
    for (auto* tally : {&tallies_.frequency, &tallies_.alone, &tallies_.ending,
                        &tallies_.utterance_tokens, &tallies_.episodes, &last_episode_}) {
      tally->push_back(0);
    }
  }
  return entry->second;
}

void Vocabulary::hear(std::span<const WordId> utterance, int month) {
  if (utterance.empty()) return;
  ++tallies_.utterances;
  tallies_.tokens += utterance.size();
  ++(utterance.size() == 1 ? tallies_.alone : tallies_.ending)[utterance.back()];
  for (const WordId word : utterance) {
    tallies_.utterance_tokens[word] += utterance.size();
    tallies_.episodes[word] += std::exchange(last_episode_[word], episode_) != episode_ ? 1 : 0;
    if (++tallies_.frequency[word] == min_count_) {
      rows_[word] = static_cast<Row>(tallies_.admitted.size());
      tallies_.admitted.push_back(word);
      tallies_.admission_month.push_back(month + 1);
    }
  }
}

}  // namespace lexigrow
