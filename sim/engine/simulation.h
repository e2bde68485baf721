#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/engine/input_log.h"
#include "sim/playlist/feed.h"
#include "sim/scenario/settings.h"
#include "sim/store/snapshot.h"

namespace lexigrow {

/// Where a run starts: by default, from nothing.
struct Start {
  Snapshot snapshot;
  InputHistory expected;  ///< see InputLog, as for the next
  int input_from = 0;
};

/// The checkpoints of a run that has heard this, up to the last of its months.
std::vector<std::int32_t> checkpoint_months(const InputHistory& heard, const Settings& settings);

/// The replay loop of one run: it feeds a learner and stops at each checkpoint.
class Simulation {
 public:
  struct Callbacks {
    /// A resumed run passes its first checkpoint again, with the stored measurement.
    std::function<void(Snapshot, bool is_last)> checkpoint;
    /// Called every so often with the tokens played since the last call, in any pass.
    std::function<void(std::uint64_t tokens, int month)> progress;
  };

  /// `norms` says which words are verbs.
  Simulation(const Settings& settings, int seed, const Norms& norms, const Lexicon& lexicon,
             Start start, Callbacks callbacks);

  /// In online mode the feed is played once, so it may be a stream.
  /// Throws DataError, or what a model or a callback throws.
  void run(const Feed& feed);

  [[nodiscard]] const Learner& learner() const { return learner_; }
  [[nodiscard]] const InputLog& input() const { return input_; }

 private:
  void hear(const Utterance& utterance);
  void enter(int month);
  void train_in_batch(const Feed& feed);
  void checkpoint(int month, bool is_last);
  std::span<const WordId> word_ids(const Utterance& utterance);
  void count_progress(const Utterance& utterance);

  const Settings& settings_;
  const Lexicon& lexicon_;
  Callbacks callbacks_;
  bool online_;
  int resumed_at_;
  Snapshot template_;  // what its checkpoints have in common, and the stored measurement
  std::map<std::string, NamedArrays> derived_;  // the stored state of models that do not learn
  InputLog input_;
  Learner learner_;
  int month_ = -1;
  int next_checkpoint_ = 0;
  std::vector<WordId> ids_;  // by TokenId
  std::vector<WordId> words_;
  std::uint64_t unreported_ = 0;
};

}  // namespace lexigrow
