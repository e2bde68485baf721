#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/random.h"
#include "sim/playlist/feed.h"
#include "sim/scenario/settings.h"

namespace lexigrow {

/// What a run has been through before the speech that it is now given.
struct Continuation {
  int month = 0;              ///< from which that speech goes on
  std::uint64_t offered = 0;  ///< the utterances that `replay.share` has drawn from
};

/// The child or corpus that `replay.resample` draws or leaves whole.
std::string resampled_unit(const Session& session, Settings::Replay::Resample unit);

/// Which utterances a learner hears in each month. The `replay.*` settings say what a control
/// hears, and an intervention changes that from its month on, so the two differ in nothing else.
/// It points into corpora, which must outlive it.
class Playlist {
 public:
  /// `transcripts` and `added` are in age order; `withheld` is by TokenId.
  Playlist(std::vector<const Transcript*> transcripts, const std::vector<const Transcript*>& added,
           const std::vector<bool>& withheld, const Settings& settings, int seed,
           Continuation continuation = {});

  /// Whether each utterance is heard at the age at which it was spoken.
  [[nodiscard]] bool keeps_ages() const { return keeps_ages_; }
  [[nodiscard]] bool is_empty() const { return !has_speech_from(0); }
  [[nodiscard]] bool has_speech_from(std::size_t month) const;
  [[nodiscard]] bool is_changed_by_intervention() const { return changed_; }
  [[nodiscard]] std::uint64_t tokens_in(std::size_t month) const;
  /// The utterances that `replay.share` drew from, by month.
  [[nodiscard]] const std::vector<std::uint64_t>& offered() const { return offered_; }

  /// The same speech every time.
  void play(const Listener& listener) const;

 private:
  struct Entry {
    std::uint32_t transcript;
    std::uint32_t turn;
  };
  using Entries = std::vector<Entry>;

  [[nodiscard]] std::span<const TokenId> tokens(Entry entry) const {
    return transcripts_[entry.transcript]->utterance(entry.turn);
  }
  [[nodiscard]] std::uint64_t count_tokens(const Entries& entries) const;
  /// Moves entries from the back of `from` to `to` until they hold `quota` tokens.
  void deal(Entries& from, std::uint64_t quota, Entries& to) const;
  void sample(const Settings::Replay& replay, std::uint64_t offered_before);
  void resample(Settings::Replay::Resample unit);
  void equalise(std::uint64_t quota, Random random);
  void reorder(Settings::Replay::Order order, Random random);
  void add(const std::vector<const Transcript*>& added, int from, double share);
  void add_dose(const std::vector<const Transcript*>& added, std::size_t from, double share);
  void withhold(const std::vector<bool>& is_withheld, std::size_t from);

  std::vector<const Transcript*> transcripts_;
  std::vector<Entries> months_;  // by age in whole months
  std::vector<std::uint64_t> offered_;
  bool changed_ = false;
  bool keeps_ages_;
  bool shuffle_tokens_;
  int seed_;
};

}  // namespace lexigrow
