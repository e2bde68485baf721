#include "model/learner.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lexigrow {

const NamedArrays& LearnerState::model(const std::string& name) const {
  static const NamedArrays none;
  const auto found = models.find(name);
  return found == models.end() ? none : found->second;
}

Learner::Learner(LearnerConfig config, LearnerState state)
    : config_(std::move(config)),
      vocabulary_(config_.min_count, std::move(state.vocabulary)),
      cooccurrence_(std::move(state.counts)),
      transcripts_(std::move(state.transcripts)),
      month_(state.month),
      decayed_until_(state.month),
      trained_tokens_(tallies().tokens) {
  windows_.set_month(month_);
  for (const std::string& word : tallies().words) windows_.add_word(word);
}

void Learner::add_model(const std::string& name, std::unique_ptr<WordModel> model) {
  models_[name] = std::move(model);
}

WordId Learner::intern(std::string_view word) {
  const WordId id = vocabulary_.intern(word);
  if (id == windows_.words()) windows_.add_word(word);
  return id;
}

void Learner::set_month(int month) {
  if (month == month_) return;
  for (const auto& [name, model] : models_) {
    if (!config_.is_batch()) model->end_month({month_, tallies(), cooccurrence_});
  }
  // Month by month, so that rounding does not depend on where the checkpoints fall.
  for (; config_.half_life > 0 && decayed_until_ < month; ++decayed_until_) {
    cooccurrence_.decay(tallies().words.size(), std::exp2(-1 / config_.half_life));
  }
  month_ = month;
  windows_.set_month(month);
  transcripts_.end_month();
  begin_episode();
}

void Learner::hear(std::span<const WordId> utterance) {
  count(utterance);
  train(utterance, 0);
}

void Learner::count(std::span<const WordId> utterance) {
  const std::uint64_t start = tallies().tokens;
  vocabulary_.hear(utterance, month_);
  transcripts_.hear(utterance);
  for_each_pair(
      utterance.size(), [&](std::size_t i) { return windows_.reach(utterance[i], start + i); },
      [&](std::size_t i, std::size_t j) { cooccurrence_.add(utterance[i], utterance[j]); });
  cooccurrence_.merge_if_due(tallies().words.size());
}

void Learner::train(std::span<const WordId> utterance, int pass) {
  const Hearing hearing{utterance, vocabulary_, windows_, trained_tokens_, month_};
  for (const auto& [name, model] : models_) {
    if (pass == 0 || pass < model->passes()) model->hear(hearing);
  }
  trained_tokens_ += utterance.size();
}

int Learner::passes() const {
  int most = 0;
  for (const auto& [name, model] : models_) most = std::max(most, model->passes());
  return most;
}

LearnerState Learner::state() {
  LearnerState state{
      month_, tallies(), cooccurrence_.counts(tallies().words.size()), {}, transcripts_.counts()};
  for (const auto& [name, model] : models_) state.models[name] = model->state();
  return state;
}

std::map<std::string, double> Learner::seconds() const {
  std::map<std::string, double> spent = {{"counts", cooccurrence_.seconds()}};
  for (const auto& [name, model] : models_) spent[name] = model->seconds();
  return spent;
}

}  // namespace lexigrow
