#include "sim/engine/simulation.h"

#include <cmath>

#include "model/skipgram.h"
#include "sim/measure/measure.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

/// The checkpoints after hearing "a b" once in each of these months.
std::vector<Snapshot> simulate(const Settings& settings, const std::vector<int>& months) {
  Lexicon lexicon;
  const std::vector<TokenId> tokens = {lexicon.intern("a"), lexicon.intern("b")};
  std::vector<Snapshot> snapshots;
  Simulation(settings, 1, {}, lexicon, {},
             {[&](Snapshot snapshot, bool) { snapshots.push_back(std::move(snapshot)); },
              [](std::uint64_t, int) {}})
      .run([&](const Listener& listener) {
        for (const int month : months) listener({month, Session(), true, tokens});
      });
  return snapshots;
}

TEST(Simulation, CheckpointsFallOnMultiplesAndAfterTheLastSpeech) {
  Settings settings;
  settings.checkpoint_every = 3;
  std::vector<std::pair<int, std::uint64_t>> seen;
  const std::vector<Snapshot> snapshots = simulate(settings, {3, 6, 12});
  seen.reserve(snapshots.size());
  for (const Snapshot& snapshot : snapshots)
    seen.emplace_back(snapshot.learner.month, snapshot.learner.vocabulary.tokens);
  using testing::Pair;
  EXPECT_THAT(seen, ElementsAre(Pair(6, 2), Pair(9, 4), Pair(12, 4), Pair(13, 6)));
  EXPECT_THAT(checkpoint_months(snapshots.back().heard, settings), ElementsAre(6, 9, 12, 13));
}

TEST(Simulation, BatchEpochsFollowACaseWorkedByHand) {
  Settings settings;
  settings.learner.mode = LearnerConfig::Mode::kBatch;
  settings.learner.min_count = 2;  // which an online learner would reach only at the end
  settings.learner.dimensions = 1;
  settings.set("skipgram.negatives", "0");
  settings.set("skipgram.learning_rate", "1e-9");
  double word =
      SkipgramState(simulate(settings, {1, 2}).at(0).learner.model("skipgram")).words.row(0)[0];

  settings.set("skipgram.learning_rate", "0.5");
  settings.set("skipgram.epochs", "2");
  std::vector<Snapshot> snapshots = simulate(settings, {1, 2});
  ASSERT_EQ(snapshots.size(), 1);
  double context = 0;
  for (const double left : {1.0, 0.75, 0.5, 0.25}) {
    const double gain = 0.5 * left / (1 + std::exp(word * context));
    word += gain * std::exchange(context, context + gain * word);
  }
  const SkipgramState state(snapshots[0].learner.model("skipgram"));
  EXPECT_EQ(state.pairs, 8);
  EXPECT_NEAR(state.words.row(0)[0], word, 1e-6);
  EXPECT_NEAR(state.contexts.row(1)[0], context, 1e-6);
  EXPECT_THAT(snapshots[0].learner.counts->values, ElementsAre(2, 2));

  settings.set("skipgram.add_contexts", "true");
  EXPECT_EQ(vectors_of(*settings.models().front(), snapshots[0].learner, settings, true)->row(1)[0],
            state.words.row(1)[0] + state.contexts.row(1)[0]);
}

}  // namespace
}  // namespace lexigrow
