#include "sim/playlist/playlist.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>
#include <utility>

namespace lexigrow {
namespace {

/// How often a bootstrap draws one of many: Poisson with a mean of 1.
int times_drawn(Random random) {
  int times = 0;
  for (double product = random.uniform(); product > std::exp(-1.0); product *= random.uniform())
    ++times;
  return times;
}

}  // namespace

std::string resampled_unit(const Session& session, Settings::Replay::Resample unit) {
  return unit == Settings::Replay::Resample::kChildren ? session.child_key() : session.corpus;
}

Playlist::Playlist(std::vector<const Transcript*> transcripts,
                   const std::vector<const Transcript*>& added, const std::vector<bool>& withheld,
                   const Settings& settings, int seed, Continuation continuation)
    : transcripts_(std::move(transcripts)),
      keeps_ages_(settings.replay.keeps_ages() && !settings.intervention.has_dose()),
      shuffle_tokens_(settings.replay.shuffle_tokens),
      seed_(seed) {
  const Settings::Replay& replay = settings.replay;
  sample(replay, continuation.offered);
  if (replay.resample != Settings::Replay::Resample::kNone) resample(replay.resample);
  if (replay.equal_months) equalise(replay.monthly_tokens, Random(seed, "equal months"));
  if (replay.order != Settings::Replay::Order::kAge) reorder(replay.order, Random(seed, "order"));
  if (settings.intervention.has_dose()) {
    add_dose(added, settings.intervention.month, settings.intervention.add_share);
  } else {
    add(added, std::max(settings.intervention.month, continuation.month), replay.share);
  }
  if (!withheld.empty()) withhold(withheld, settings.intervention.month);
}

void Playlist::sample(const Settings::Replay& replay, std::uint64_t offered_before) {
  // One draw per utterance whatever the share, so a smaller share is part of a larger one.
  const std::uint64_t key = random_key(seed_, "share");
  std::uint64_t draw = offered_before;
  for (std::uint32_t index = 0; index < transcripts_.size(); ++index) {
    const Transcript& transcript = *transcripts_[index];
    if (!replay.child.empty() && transcript.session.child_key() != replay.child) continue;
    const auto month = static_cast<std::size_t>(transcript.session.age);
    if (month >= months_.size()) {
      if (!months_.empty()) months_.back().shrink_to_fit();
      months_.resize(month + 1);
      offered_.resize(month + 1);
    }
    offered_[month] += transcript.turns.size();
    for (std::uint32_t turn = 0; turn < transcript.turns.size(); ++turn) {
      if (scale_to_unit(random_at(key, draw++)) < replay.share)
        months_[month].push_back({index, turn});
    }
  }
}

/// A month keeps its number of tokens, which those who are drawn share by their draws and their
/// speech. A month in which nobody is drawn is heard as it is.
void Playlist::resample(Settings::Replay::Resample unit) {
  std::vector<double> draws;
  draws.reserve(transcripts_.size());
  for (const Transcript* transcript : transcripts_)
    draws.push_back(times_drawn({static_cast<std::uint64_t>(seed_),
                                 "resample " + resampled_unit(transcript->session, unit)}));
  for (Entries& month : months_) {
    double drawn = 0;
    for (const Entry entry : month)
      drawn += draws[entry.transcript] * static_cast<double>(tokens(entry).size());
    if (drawn == 0) continue;
    const double scale = static_cast<double>(count_tokens(month)) / drawn;
    Entries heard;
    double owed = 0;
    for (auto first = month.begin(), end = first; first != month.end(); first = end) {
      while (end != month.end() && end->transcript == first->transcript) ++end;
      // The transcript is heard whole so many times, and then an even share of it.
      const double times = draws[first->transcript] * scale;
      for (int pass = 0; pass < times; ++pass) {
        for (const Entry entry : std::span(first, end)) {
          const auto size = static_cast<double>(tokens(entry).size());
          owed += std::min(1.0, times - pass) * size;
          if (2 * owed < size) continue;
          heard.push_back(entry);
          owed -= size;
        }
      }
    }
    month = std::move(heard);
  }
}

/// Each added transcript is heard at its own age, also where the rest of the speech has moved.
void Playlist::add(const std::vector<const Transcript*>& added, int from, double share) {
  for (auto next = added.begin(); next != added.end();) {
    const auto month = static_cast<int>((*next)->session.age);
    if (month < from) {
      ++next;
      continue;
    }
    if (std::cmp_greater_equal(month, months_.size())) months_.resize(month + 1);
    const Entries heard = std::exchange(months_[month], {});
    const auto age_of = [&](std::size_t i) {
      return keeps_ages_ ? transcripts_[heard[i].transcript]->session.age
                         : month + static_cast<double>(i) / static_cast<double>(heard.size());
    };
    Random random(seed_, "share of what is added in month " + std::to_string(month));
    Entries& merged = months_[month];
    std::size_t taken = 0;
    for (; next != added.end() && (*next)->session.age < month + 1; ++next) {
      while (taken < heard.size() && age_of(taken) <= (*next)->session.age)
        merged.push_back(heard[taken++]);
      const auto index = static_cast<std::uint32_t>(transcripts_.size());
      transcripts_.push_back(*next);
      for (std::uint32_t turn = 0; turn < (*next)->turns.size(); ++turn) {
        if (random.uniform() < share) merged.push_back({index, turn});
      }
    }
    merged.insert(merged.end(), heard.begin() + taken, heard.end());
    changed_ = changed_ || merged.size() > heard.size();
  }
}

/// Each month takes the added transcripts in a new order, from a random place, and starts again if
/// they run out. They are spread evenly between the month's own transcripts.
void Playlist::add_dose(const std::vector<const Transcript*>& added, std::size_t from,
                        double share) {
  std::vector<std::uint32_t> books;
  for (const Transcript* book : added) {
    books.push_back(transcripts_.size());
    transcripts_.push_back(book);
  }
  for (std::size_t month = from; month < months_.size(); ++month) {
    Random random(seed_, "dose in month " + std::to_string(month));
    std::vector<std::uint32_t> order = books;
    random.shuffle(order);
    Entries dose;
    for (const std::uint32_t book : order) {
      for (std::uint32_t turn = 0; turn < transcripts_[book]->turns.size(); ++turn)
        dose.push_back({book, turn});
    }
    std::size_t next = random.below(dose.size());
    const Entries own = std::exchange(months_[month], {});
    double owed = 0;
    for (std::size_t i = 0; i < own.size(); ++i) {
      months_[month].push_back(own[i]);
      owed += share * static_cast<double>(tokens(own[i]).size());
      if (i + 1 < own.size() && own[i + 1].transcript == own[i].transcript) continue;
      for (; 2 * owed >= static_cast<double>(tokens(dose[next]).size());
           next = (next + 1) % dose.size())
        owed -= static_cast<double>(tokens(months_[month].emplace_back(dose[next])).size());
    }
    changed_ = changed_ || months_[month].size() > own.size();
  }
}

void Playlist::withhold(const std::vector<bool>& is_withheld, std::size_t from) {
  const auto has_withheld = [&](Entry entry) {
    return std::any_of(tokens(entry).begin(), tokens(entry).end(), [&](TokenId word) {
      return word < is_withheld.size() && is_withheld[word];
    });
  };
  for (std::size_t month = from; month < months_.size(); ++month) {
    if (std::erase_if(months_[month], has_withheld) > 0) changed_ = true;
  }
}

bool Playlist::has_speech_from(std::size_t month) const {
  return std::any_of(months_.begin() + std::min(month, months_.size()), months_.end(),
                     [](const Entries& heard) { return !heard.empty(); });
}

std::uint64_t Playlist::tokens_in(std::size_t month) const {
  return month < months_.size() ? count_tokens(months_[month]) : 0;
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
/// Nothing is heard early or twice. The learner starts once the quota is known, which must not
/// depend on later speech, and there is a whole month's worth.
void Playlist::equalise(std::uint64_t quota, Random random) {
  constexpr std::size_t kMonthsForQuota = 6;
  std::vector<std::uint64_t> sizes;
  Entries unused;
  std::uint64_t spoken = 0;
  for (Entries& month : months_) {
    spoken += count_tokens(month);
    if (quota == 0 && !month.empty()) {
      sizes.push_back(count_tokens(month));
      std::sort(sizes.begin(), sizes.end());
      if (sizes.size() == kMonthsForQuota) quota = (sizes[kMonthsForQuota / 2] + 1) / 2;
    }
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
