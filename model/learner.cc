#include "model/learner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/random.h"

namespace lexigrow {
namespace {

/// Calls `visit(i, j)` for each token i of an utterance and each other token j within `reach(i)`.
template <class Reach, class Visit>
void for_each_pair(std::size_t length, const Reach& reach, const Visit& visit) {
  for (std::size_t i = 0; i < length; ++i) {
    const std::size_t window = reach(i);
    for (std::size_t j = i - std::min(i, window); j < i; ++j) visit(i, j);
    for (std::size_t j = i + 1; j < std::min(length, i + window + 1); ++j) visit(i, j);
  }
}

}  // namespace

Learner::Learner(LearnerConfig config, LearnerState state)
    : config_(std::move(config)),
      vocabulary_(config_.min_count, std::move(state.vocabulary)),
      cooccurrence_(std::move(state.counts)),
      skipgram_(config_, std::move(state.skipgram)),
      month_(state.month),
      decayed_until_(state.month),
      window_(config_.window.at(month_)),
      rate_(config_.skipgram.learning_rate.at(month_)),
      trained_tokens_(tallies().tokens),
      window_key_(random_key(config_.seed, "windows")),
      subsample_key_(random_key(config_.seed, "subsampling")),
      thinning_key_(random_key(config_.seed, "thinning")) {
  for (const std::string& word : tallies().words) is_verb_.push_back(config_.verbs.contains(word));
}

WordId Learner::intern(std::string_view word) {
  const WordId id = vocabulary_.intern(word);
  if (id == is_verb_.size()) is_verb_.push_back(config_.verbs.contains(word));
  return id;
}

void Learner::set_month(int month) {
  if (month == month_) return;
  // Month by month, so that rounding does not depend on where the checkpoints fall.
  for (; config_.half_life > 0 && decayed_until_ < month; ++decayed_until_) {
    cooccurrence_.decay(tallies().words.size(), std::exp2(-1 / config_.half_life));
  }
  month_ = month;
  window_ = config_.window.at(month);
  rate_ = config_.skipgram.learning_rate.at(month);
  begin_episode();
}

std::size_t Learner::reach(WordId word, std::uint64_t position) const {
  const std::size_t widest =
      config_.verb_window > 0 && is_verb_[word] ? config_.verb_window : window_;
  return config_.dynamic_window ? 1 + scale_below(random_at(window_key_, position), widest)
                                : widest;
}

bool Learner::survives_subsampling(WordId word, std::uint64_t position) const {
  if (config_.skipgram.subsample == 0) return true;
  const double share =
      static_cast<double>(tallies().frequency[word]) / static_cast<double>(tallies().tokens);
  return scale_to_unit(random_at(subsample_key_, position)) <
         std::sqrt(config_.skipgram.subsample / share);
}

void Learner::hear(std::span<const WordId> utterance) {
  count(utterance);
  train(utterance, 1);
}

void Learner::count(std::span<const WordId> utterance) {
  const std::uint64_t start = tallies().tokens;
  vocabulary_.hear(utterance, month_);
  for_each_pair(
      utterance.size(), [&](std::size_t i) { return reach(utterance[i], start + i); },
      [&](std::size_t i, std::size_t j) { cooccurrence_.add(utterance[i], utterance[j]); });
  cooccurrence_.merge_if_due(tallies().words.size());
}

void Learner::train(std::span<const WordId> utterance, double rate_scale) {
  if (!config_.skipgram.enabled) return;
  const std::uint64_t start = std::exchange(trained_tokens_, trained_tokens_ + utterance.size());
  skipgram_.follow(tallies());
  rows_.resize(utterance.size());
  for (std::size_t i = 0; i < utterance.size(); ++i) {
    rows_[i] = survives_subsampling(utterance[i], start + i) ? vocabulary_.row(utterance[i])
                                                             : kNotAdmitted;
  }
  const auto for_each_trainable = [&](const auto& window, const auto& visit) {
    for_each_pair(utterance.size(), window, [&](std::size_t i, std::size_t j) {
      if (rows_[i] != kNotAdmitted && rows_[j] != kNotAdmitted) visit(rows_[i], rows_[j]);
    });
  };
  const auto own_window = [&](std::size_t i) { return reach(utterance[i], start + i); };
  const auto rate = static_cast<float>(rate_ * rate_scale);
  const std::size_t control = config_.skipgram.match_pairs_to_window;
  if (control == 0) {
    for_each_trainable(own_window,
                       [&](Row word, Row context) { skipgram_.train(word, context, rate); });
    return;
  }

  // Train a uniform sample of the pairs, as many as the control window would give.
  std::size_t wanted = 0;
  std::size_t left = 0;
  for_each_trainable([&](std::size_t) { return control; }, [&](Row, Row) { ++wanted; });
  for_each_trainable(own_window, [&](Row, Row) { ++left; });
  const std::uint64_t key = random_at(thinning_key_, start);
  for_each_trainable(own_window, [&](Row word, Row context) {
    if (scale_below(random_at(key, left), left) < wanted) {
      skipgram_.train(word, context, rate);
      --wanted;
    }
    --left;
  });
}

LearnerState Learner::state() {
  return {month_, tallies(), cooccurrence_.counts(tallies().words.size()), skipgram_.state()};
}

}  // namespace lexigrow
