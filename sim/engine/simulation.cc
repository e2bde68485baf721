#include "sim/engine/simulation.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "sim/store/manifest.h"

namespace lexigrow {
namespace {

constexpr WordId kUnheard = UINT32_MAX;

LearnerConfig learner_config(const Settings& settings, int seed, const Norms& norms) {
  LearnerConfig config = settings.learner;
  config.seed = seed;
  config.share_heard = settings.replay.share;
  if (config.verb_window > 0) {
    for (std::string& verb : norms.words_of("verbs")) config.verbs.insert(std::move(verb));
  }
  return config;
}

int multiple_above(int month, int every) { return (month / every + 1) * every; }

}  // namespace

std::vector<std::int32_t> checkpoint_months(const InputHistory& heard, const Settings& settings) {
  const auto last = static_cast<int>(heard.tokens.size());
  const auto first = static_cast<int>(std::find_if(heard.tokens.begin(), heard.tokens.end(),
                                                   [](auto tokens) { return tokens > 0; }) -
                                      heard.tokens.begin());
  const int every = settings.checkpoint_every;
  std::vector<std::int32_t> months;
  if (settings.learner.mode == LearnerConfig::Mode::kOnline) {
    for (int month = multiple_above(first, every); month < last; month += every)
      months.push_back(month);
  }
  months.push_back(last);
  return months;
}

Simulation::Simulation(const Settings& settings, int seed, const Norms& norms,
                       const Lexicon& lexicon, Start start, Callbacks callbacks)
    : settings_(settings),
      lexicon_(lexicon),
      callbacks_(std::move(callbacks)),
      online_(settings.learner.mode == LearnerConfig::Mode::kOnline),
      resumed_at_(start.snapshot.learner.month),
      template_{to_json(settings.values()),
                seed,
                start.snapshot.synthetic || norms.synthetic,
                {},
                {},
                std::move(start.snapshot.measurement)},
      input_(lexicon, resumed_at_, std::move(start.snapshot.heard), std::move(start.expected),
             start.input_from),
      learner_(learner_config(settings, seed, norms),
               LearnerState{start.snapshot.learner.month,
                            std::move(start.snapshot.learner.vocabulary),
                            start.snapshot.learner.counts,
                            {},
                            std::move(start.snapshot.learner.transcripts)}) {
  for (const auto& model : settings.models()) {
    NamedArrays& state = start.snapshot.learner.models[model->name()];
    if (model->learns()) {
      learner_.add_model(model->name(),
                         model->make_learner(learner_config(settings, seed, norms), state));
    } else if (resumed_at_ > 0) {
      derived_[model->name()] = std::move(state);
    }
  }
}

void Simulation::run(const Feed& feed) {
  feed([this](const Utterance& utterance) { hear(utterance); });
  if (month_ < 0) {
    throw DataError("there is no speech to replay; check corpus.ages, the filters and replay.*");
  }
  input_.finish(month_ + 1);
  if (!online_ && resumed_at_ == 0) train_in_batch(feed);
  checkpoint(month_ + 1, true);
}

void Simulation::hear(const Utterance& utterance) {
  if (utterance.month != month_) enter(utterance.month);
  input_.note(utterance);
  if (online_) count_progress(utterance);
  if (month_ < resumed_at_) return;
  if (utterance.starts_episode) {
    learner_.begin_episode();
    template_.synthetic = template_.synthetic || utterance.session.corpus == kSyntheticCorpus;
  }
  if (online_) {
    learner_.hear(word_ids(utterance));
  } else {
    learner_.count(word_ids(utterance));
  }
}

void Simulation::enter(int month) {
  input_.advance(month);
  const int every = settings_.checkpoint_every;
  if (month_ < 0)
    next_checkpoint_ = multiple_above(resumed_at_ > 0 ? resumed_at_ - 1 : month, every);
  month_ = month;
  if (month < resumed_at_) return;
  if (!online_ && resumed_at_ > 0) {
    throw DataError("a batch run cannot take later speech, since it trains on all of it at once");
  }
  for (; online_ && next_checkpoint_ <= month; next_checkpoint_ += every) {
    checkpoint(next_checkpoint_, false);
    input_.forget_sources();
  }
  learner_.set_month(month);
}

void Simulation::train_in_batch(const Feed& feed) {
  for (int pass = 0; pass < learner_.passes(); ++pass) {
    feed([&](const Utterance& utterance) {
      count_progress(utterance);
      learner_.set_month(utterance.month);
      learner_.train(word_ids(utterance), pass);
    });
  }
}

void Simulation::checkpoint(int month, bool is_last) {
  learner_.set_month(month);
  Measurement stored = std::exchange(template_.measurement, {});
  Snapshot snapshot = template_;
  snapshot.learner = learner_.state();
  if (month == resumed_at_) {
    snapshot.measurement = std::move(stored);
    snapshot.learner.models.merge(derived_);
  }
  derived_.clear();
  snapshot.heard = input_.heard(month);
  callbacks_.checkpoint(std::move(snapshot), is_last);
}

std::span<const WordId> Simulation::word_ids(const Utterance& utterance) {
  words_.clear();
  for (const TokenId token : utterance.tokens) {
    if (token >= ids_.size()) ids_.resize(lexicon_.size(), kUnheard);
    if (ids_[token] == kUnheard) ids_[token] = learner_.intern(lexicon_.text(token));
    words_.push_back(ids_[token]);
  }
  return words_;
}

void Simulation::count_progress(const Utterance& utterance) {
  unreported_ += utterance.tokens.size();
  if (unreported_ >= 1 << 14) callbacks_.progress(std::exchange(unreported_, 0), utterance.month);
}

}  // namespace lexigrow
