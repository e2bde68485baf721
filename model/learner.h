#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "model/cooccurrence.h"
#include "model/learner_config.h"
#include "model/skipgram.h"
#include "model/vocabulary.h"

namespace lexigrow {

/// Everything a learner knows: one built from it goes on exactly as the original would.
struct LearnerState {
  std::int32_t month = 0;  ///< age, in whole months
  WordTallies vocabulary;
  std::shared_ptr<const Counts> counts = std::make_shared<Counts>();
  SkipgramState skipgram;
};

/// A listener who keeps a vocabulary, co-occurrence counts and a Skipgram model.
class Learner {
 public:
  explicit Learner(LearnerConfig config, LearnerState state = {});

  /// The id of a word that is about to be heard.
  WordId intern(std::string_view word);

  /// Sets the age in whole months, which schedules follow. Counts decay when it passes its
  /// highest value so far.
  void set_month(int month);
  /// Marks the start of another transcript.
  void begin_episode() { vocabulary_.begin_episode(); }

  /// Online learning. Throws Diverged.
  void hear(std::span<const WordId> utterance);

  /// Batch learning is the two halves of hear() apart: count() all the speech, then train() on it.
  void count(std::span<const WordId> utterance);
  /// `rate_scale` multiplies the learning rate. Throws Diverged.
  void train(std::span<const WordId> utterance, double rate_scale);

  [[nodiscard]] const WordTallies& tallies() const { return vocabulary_.tallies(); }
  /// A copy that later learning leaves alone. Throws Diverged.
  LearnerState state();

  [[nodiscard]] double skipgram_seconds() const { return skipgram_.seconds(); }
  [[nodiscard]] double counts_seconds() const { return cooccurrence_.seconds(); }

 private:
  /// The window of the token that is `position`th in all the speech.
  [[nodiscard]] std::size_t reach(WordId word, std::uint64_t position) const;
  [[nodiscard]] bool survives_subsampling(WordId word, std::uint64_t position) const;

  LearnerConfig config_;
  Vocabulary vocabulary_;
  Cooccurrence cooccurrence_;
  Skipgram skipgram_;
  int month_;
  int decayed_until_;
  int window_;
  double rate_;
  std::uint64_t trained_tokens_;
  std::uint64_t window_key_;
  std::uint64_t subsample_key_;
  std::uint64_t thinning_key_;
  std::vector<bool> is_verb_;
  std::vector<Row> rows_;  // of the utterance in hand
};

}  // namespace lexigrow
