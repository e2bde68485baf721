#include "sim/playlist/playlist.h"

#include <map>
#include <set>

#include "tests/support.h"

namespace lexigrow {
namespace {

/// Each utterance is one token, which no other has: month m has m * 100 onwards.
class Playlists : public testing::Test {
 protected:
  Playlists() {
    for (int month = 1; month <= 4; ++month) {
      Transcript& transcript = transcripts.emplace_back();
      transcript.session.age = month;
      for (int i = 0; i < 10 * month; ++i) {
        transcript.tokens.push_back(month * 100 + i);
        transcript.turns.push_back({static_cast<std::uint32_t>(i + 1)});
      }
    }
  }

  using Months = std::map<int, std::vector<TokenId>>;
  [[nodiscard]] Months heard(int seed = 1, const std::vector<bool>& withheld = {}) const {
    std::vector<const Transcript*> all;
    all.reserve(transcripts.size());
    for (const Transcript& transcript : transcripts) all.push_back(&transcript);
    Months months;
    Playlist(all, {}, withheld, settings, seed).play([&](const Utterance& utterance) {
      months[utterance.month].push_back(utterance.tokens.front());
    });
    return months;
  }

  std::vector<Transcript> transcripts;
  Settings settings;
};

TEST_F(Playlists, ReversingKeepsEachMonthsAmount) {
  settings.set("replay.order", "\"reversed\"");
  Months months = heard();
  for (int month = 1; month <= 4; ++month) EXPECT_EQ(months[month].size(), 10 * month);
  EXPECT_EQ(months[1].front(), 439);
  EXPECT_EQ(months[4].back(), 100);
}

TEST_F(Playlists, ASmallerShareIsPartOfALargerOne) {
  settings.replay.share = 0.6;
  Months more = heard();
  settings.replay.share = 0.3;
  EXPECT_THAT(heard()[4], testing::IsSubsetOf(more[4]));
  EXPECT_LT(heard()[4].size(), more[4].size());
  EXPECT_NE(heard(), heard(2));
}

TEST_F(Playlists, EqualMonthsHearNothingEarly) {
  settings.replay.equal_months = true;
  settings.replay.monthly_tokens = 15;
  const Months months = heard();
  EXPECT_EQ(months.size(), 3);
  for (const auto& [month, tokens] : months) {
    EXPECT_EQ(tokens.size(), 15);
    EXPECT_THAT(tokens, testing::Each(testing::Lt(100 * (month + 1))));
  }
}

TEST_F(Playlists, AResampleHasOtherChildrenAndTheSameAmount) {
  for (int child = 0; child < 8; ++child) {
    transcripts.push_back(transcripts.back());
    transcripts.back().session.child = std::to_string(child);
    for (TokenId& token : transcripts.back().tokens) token += 100;
  }
  settings.set("replay.resample", "\"children\"");
  const auto children = [&](int seed) {
    Months months = heard(seed);
    EXPECT_EQ(months[4].size(), 9 * 40);
    std::set<TokenId> drawn;
    for (const TokenId token : months[4]) drawn.insert(token / 100);
    return drawn;
  };
  EXPECT_LT(children(1).size(), 9);
  EXPECT_NE(children(1), children(2));
}

TEST_F(Playlists, WithholdingChangesOnlyWhatItNames) {
  settings.set("replay.order", "\"shuffled\"");
  Months control = heard();
  settings.intervention.month = 3;
  std::vector<bool> withheld(500);
  withheld[control[2].front()] = withheld[control[3].front()] = true;
  control[3].erase(control[3].begin());
  EXPECT_EQ(heard(1, withheld), control);
}

}  // namespace
}  // namespace lexigrow
