#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "model/random.h"
#include "sim/engine/feed.h"
#include "sim/scenario/settings.h"

namespace lexigrow {

/// Which utterances a learner hears in each month, after the `replay.*` and `intervention.*`
/// settings have had their way. It points into corpora, which must outlive it.
class Playlist {
 public:
  /// `transcripts` and `added` are in age order; `withheld` has the intervention's words.
  Playlist(const std::vector<const Transcript*>& transcripts,
           const std::vector<const Transcript*>& added, const std::set<TokenId>& withheld,
           const Settings& settings, int seed);

  /// Whether each utterance is heard at the age at which it was spoken.
  [[nodiscard]] bool keeps_ages() const { return keeps_ages_; }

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
  void equalise(std::uint64_t quota, Random random);
  void reorder(Settings::Replay::Order order, Random random);

  std::vector<const Transcript*> transcripts_;
  std::vector<Entries> months_;  // by age in whole months
  bool keeps_ages_;
  bool shuffle_tokens_;
  int seed_;
};

}  // namespace lexigrow
