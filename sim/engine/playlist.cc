#include "sim/engine/playlist.h"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace lexigrow {

Playlist::Playlist(const std::vector<const Transcript*>& transcripts,
                   const std::vector<const Transcript*>& added, const std::set<TokenId>& withheld,
                   const Settings& settings, int seed)
    : keeps_ages_(settings.replay.order == Settings::Replay::Order::kAge &&
                  !settings.replay.equal_months),
      shuffle_tokens_(settings.replay.shuffle_tokens),
      seed_(seed) {
  const Settings::Replay& replay = settings.replay;
  const int changed_from = settings.intervention.month;
  const auto first_added = std::find_if(added.begin(), added.end(), [&](const Transcript* extra) {
    return extra->session.age >= changed_from;
  });
  std::merge(transcripts.begin(), transcripts.end(), first_added, added.end(),
             std::back_inserter(transcripts_), [](const Transcript* a, const Transcript* b) {
               return a->session.age < b->session.age;
             });
  std::vector<bool> is_withheld(withheld.empty() ? 0 : *withheld.rbegin() + 1);
  for (const TokenId word : withheld) is_withheld[word] = true;
  const auto has_withheld = [&](std::span<const TokenId> words) {
    return std::any_of(words.begin(), words.end(), [&](TokenId word) {
      return word < is_withheld.size() && is_withheld[word];
    });
  };

  // One draw per utterance whatever the share, so a smaller share is part of a larger one.
  Random random(seed, "share");
  for (std::uint32_t index = 0; index < transcripts_.size(); ++index) {
    const Transcript& transcript = *transcripts_[index];
    if (!replay.child.empty() && transcript.session.child_key() != replay.child) continue;
    const auto month = static_cast<int>(transcript.session.age);
    if (std::cmp_greater_equal(month, months_.size())) {
      if (!months_.empty()) months_.back().shrink_to_fit();
      months_.resize(month + 1);
    }
    const bool changed = !withheld.empty() && month >= changed_from;
    for (std::uint32_t turn = 0; turn < transcript.turns.size(); ++turn) {
      if (random.uniform() < replay.share &&
          !(changed && has_withheld(transcript.utterance(turn)))) {
        months_[month].push_back({index, turn});
      }
    }
  }
  if (replay.equal_months) equalise(replay.monthly_tokens, Random(seed, "equal months"));
  if (replay.order != Settings::Replay::Order::kAge) reorder(replay.order, Random(seed, "order"));
}

std::uint64_t Playlist::count_tokens(const Entries& entries) const {
  std::uint64_t total = 0;
  for (const Entry entry : entries) total += tokens(entry).size();
  return total;
}

void Playlist::deal(Entries& from, std::uint64_t quota, Entries& to) const {
  constexpr std::size_t kLookAhead = 10'000;
  while (quota > 0 && !from.empty()) {
    // An utterance that would overshoot waits for one that fits, so the count comes out exact.
    const auto horizon = from.rbegin() + static_cast<int>(std::min(kLookAhead, from.size()));
    auto next = from.rbegin();
    if (tokens(*next).size() > quota) {
      next =
          std::find_if(next, horizon, [&](Entry entry) { return tokens(entry).size() == quota; });
      if (next == horizon) {
        next = std::find_if(from.rbegin(), horizon,
                            [&](Entry entry) { return tokens(entry).size() < quota; });
      }
      if (next == horizon) next = from.rbegin();
    }
    quota -= std::min<std::uint64_t>(quota, tokens(*next).size());
    to.push_back(*next);
    from.erase(std::next(next).base());
  }
}

/// A month draws on its own speech, then on what earlier months have left unused, latest first.
/// Nothing is heard early or twice. The learner starts once there is a whole month's worth.
void Playlist::equalise(std::uint64_t quota, Random random) {
  if (quota == 0) {
    std::vector<std::uint64_t> sizes;
    for (const Entries& month : months_) {
      if (!month.empty()) sizes.push_back(count_tokens(month));
    }
    std::sort(sizes.begin(), sizes.end());
    quota = sizes.empty() ? 0 : (sizes[sizes.size() / 2] + 1) / 2;
  }
  Entries unused;
  std::uint64_t spoken = 0;
  for (Entries& month : months_) {
    spoken += count_tokens(month);
    random.shuffle(month);
    unused.insert(unused.end(), month.begin(), month.end());
    month = Entries();
    if (spoken >= quota) deal(unused, quota, month);
    std::sort(month.begin(), month.end(), [](Entry a, Entry b) {
      return std::tie(a.transcript, a.turn) < std::tie(b.transcript, b.turn);
    });
  }
}

void Playlist::reorder(Settings::Replay::Order order, Random random) {
  Entries all;  // dealt from the back, which by itself reverses them
  std::vector<std::uint64_t> quotas;
  for (Entries& month : months_) {
    quotas.push_back(count_tokens(month));
    all.insert(all.end(), month.begin(), month.end());
    month = Entries();
  }
  if (order == Settings::Replay::Order::kShuffled) random.shuffle(all);
  std::uint64_t due = 0;
  std::uint64_t dealt = 0;
  for (std::size_t month = 0; month < months_.size(); ++month) {
    due += quotas[month];
    deal(all, due - std::min(due, dealt), months_[month]);
    dealt += count_tokens(months_[month]);
  }
}

void Playlist::play(const Listener& listener) const {
  std::vector<TokenId> shuffled;
  for (int month = 0; month < static_cast<int>(months_.size()); ++month) {
    if (shuffle_tokens_) {
      shuffled.clear();
      for (const Entry entry : months_[month]) {
        shuffled.insert(shuffled.end(), tokens(entry).begin(), tokens(entry).end());
      }
      Random(seed_, "tokens of month " + std::to_string(month)).shuffle(shuffled);
    }
    std::size_t played = 0;
    std::uint32_t previous = UINT32_MAX;
    for (const Entry entry : months_[month]) {
      std::span<const TokenId> words = tokens(entry);
      if (shuffle_tokens_) words = std::span(shuffled).subspan(played, words.size());
      const Transcript& transcript = *transcripts_[entry.transcript];
      listener({month, transcript.session, entry.transcript != previous, words,
                transcript.turns[entry.turn].role});
      played += words.size();
      previous = entry.transcript;
    }
  }
}

}  // namespace lexigrow
