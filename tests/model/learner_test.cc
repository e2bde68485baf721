#include <cmath>
#include <map>

#include "tests/model/speech.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

using Table = std::map<std::pair<std::string, std::string>, double>;

Table table_of(const LearnerState& state) {
  Table table;
  const Texts& words = state.vocabulary.words;
  for (std::size_t row = 0; row < state.counts->rows(); ++row) {
    state.counts->for_each(row, [&](WordId column, double count) {
      EXPECT_TRUE(table.emplace(std::pair(words[row], words[column]), count).second);
    });
  }
  return table;
}

TEST(CountsProperty, EqualANaiveRecountAtEveryCheckpoint) {
  for (int seed = 0; seed < 20; ++seed) {
    const int window = 1 + seed % 5;
    Learner learner(small_config(3, window));
    Table naive;
    for (int month = 0; month < 4; ++month) {
      const Sentences sentences = random_sentences(10 * seed + month, 80, 30 + 20 * month);
      hear_all(learner, sentences);
      for (const Texts& words : sentences) {
        for (int i = 0; i < std::ssize(words); ++i) {
          for (int j = 0; j < std::ssize(words); ++j) {
            if (i != j && std::abs(i - j) <= window) ++naive[{words[i], words[j]}];
          }
        }
      }
      ASSERT_EQ(table_of(learner.state()), naive) << "seed " << seed;
    }
  }
}

TEST(Counts, IncludeTheWordItselfAndRareWordsKeepTheirPlace) {
  const LearnerState state = learn(small_config(2), {{"no", "no"}, {"a"}, {"a", "rare", "no"}});
  EXPECT_EQ(table_of(state).at({"no", "no"}), 2);
  EXPECT_FALSE(table_of(state).contains({"a", "no"}));
  EXPECT_THAT(contextual_diversity(*state.counts, state.vocabulary), ElementsAre(1, 0));
  EXPECT_EQ(skipgram_of(state).pairs, 2);
}

TEST(Counts, HalveInAHalfLife) {
  LearnerConfig config = small_config();
  config.half_life = 2;
  Learner learner(config);
  hear_all(learner, {{"a", "b"}, {"a", "c"}});
  learner.set_month(4);
  hear_all(learner, {{"a", "b"}});
  const LearnerState state = learner.state();
  EXPECT_DOUBLE_EQ(table_of(state).at({"a", "b"}), 1.25);
  EXPECT_THAT(contextual_diversity(*state.counts, state.vocabulary), ElementsAre(1, 1, 0));
}

TEST(Vocabulary, AdmitsOnTheTotalAcrossMonths) {
  Learner learner(small_config(10));
  for (int month = 0; month < 3; ++month) {
    EXPECT_TRUE(learner.tallies().admitted.empty());
    learner.set_month(month);
    hear_all(learner, {{"a"}, {"a", "a", "a"}});
  }
  const WordTallies& tallies = learner.tallies();
  EXPECT_THAT(tallies.admission_month, ElementsAre(3));
  EXPECT_THAT((std::vector{tallies.frequency[0], tallies.alone[0], tallies.ending[0],
                           tallies.utterance_tokens[0], tallies.episodes[0]}),
              ElementsAre(12, 3, 3, 30, 3));
}

TEST(Window, FollowsItsScheduleAndWidensForVerbs) {
  LearnerConfig config = small_config();
  config.window.steps = {{0, 1}, {5, 2}};
  Learner learner(config);
  hear_all(learner, {{"a", "b", "c"}});
  learner.set_month(5);
  hear_all(learner, {{"a", "b", "c"}});
  EXPECT_EQ(table_of(learner.state()).at({"a", "c"}), 1);

  config = small_config();
  config.verb_window = 2;
  config.verbs = {"go"};
  const Table table = table_of(learn(config, {{"go", "b", "c"}}));
  EXPECT_TRUE(table.contains({"go", "c"}));
  EXPECT_FALSE(table.contains({"c", "go"}));
}

TEST(Window, WhenDynamicReachesEachDistanceInProportion) {
  LearnerConfig config = small_config(1, 3);
  config.dynamic_window = true;
  const LearnerState state = learn(config, Sentences(3000, {"a", "b", "c", "d"}));
  const Table table = table_of(state);
  EXPECT_EQ(table.at({"a", "b"}), 3000);
  EXPECT_NEAR(table.at({"a", "c"}), 2000, 100);
  EXPECT_NEAR(table.at({"a", "d"}), 1000, 100);
  double counted = 0;
  for (const auto& entry : table) counted += entry.second;
  EXPECT_EQ(counted, skipgram_of(state).pairs) << "both learners see the same windows";
}

TEST(Skipgram, MatchedControlTrainsAsManyPairs) {
  const Sentences sentences = random_sentences(1, 500, 40);
  SkipgramConfig matched;
  matched.match_pairs_to_window = 1;
  const SkipgramState narrow = skipgram_of(learn(small_config(3), sentences));
  const SkipgramState wide = skipgram_of(learn(small_config(3, 5), sentences, matched));
  EXPECT_EQ(wide.pairs, narrow.pairs);
  EXPECT_FALSE(wide.words == narrow.words);
}

TEST(Skipgram, SubsamplingKeepsTheRootOfThresholdOverShare) {
  // Each word is half of the tokens, so it is kept with probability 1/2, and a pair with 1/4.
  SkipgramConfig config;
  config.subsample = 0.125;
  const LearnerState state = learn(small_config(), Sentences(8000, {"a", "b"}), config);
  EXPECT_NEAR(skipgram_of(state).pairs, 4000, 250);
  EXPECT_EQ(table_of(state).at({"a", "b"}), 8000);
}

TEST(Skipgram, NoiseFollowsFrequencyToTheExponent) {
  const std::vector<std::uint64_t> frequency = {1, 16, 81};
  const std::map<double, std::vector<double>> weights = {
      {0, {1, 1, 1}}, {0.75, {1, 8, 27}}, {1, {1, 16, 81}}};
  for (const auto& [exponent, expected] : weights) {
    const NoiseTable table(frequency, exponent);
    std::vector<double> drawn(3);
    for (std::uint32_t step = 0; step < 65536; ++step) drawn[table.draw(step << 16)] += 1.0 / 65536;
    for (int i = 0; i < 3; ++i)
      EXPECT_NEAR(drawn[i], expected[i] / (expected[0] + expected[1] + expected[2]), 1e-4);
  }
}

using Doubles = std::vector<std::vector<double>>;

Doubles fill_randomly(Matrix& matrix, Random& random) {
  Doubles copy(matrix.rows());
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    for (float& value : matrix.row(row))
      copy[row].push_back(value = static_cast<float>(0.3 * random.normal()));
  }
  return copy;
}

double reference_step(std::vector<double>& word, Doubles& contexts, const std::vector<Row>& targets,
                      double rate) {
  const std::vector<double> before = word;
  std::vector<double> gains;
  for (const Row target : targets) {
    double dot = 0;
    for (std::size_t k = 0; k < word.size(); ++k) dot += word[k] * contexts[target][k];
    gains.push_back(rate * ((gains.empty() ? 1 : 0) - 1 / (1 + std::exp(-dot))));
  }
  for (std::size_t i = 0; i < targets.size(); ++i) {
    for (std::size_t k = 0; k < word.size(); ++k) {
      word[k] += gains[i] * contexts[targets[i]][k];
      contexts[targets[i]][k] += gains[i] * before[k];
    }
  }
  return gains[0] / rate;
}

void check_steps(std::size_t dimensions, std::size_t count) {
  constexpr std::size_t kRows = 20;  // so few that draws repeat, and hit the context
  Random random(dimensions, "steps");
  Matrix words(kRows, dimensions);
  Matrix contexts(kRows, dimensions);
  Doubles exact_words = fill_randomly(words, random);
  Doubles exact_contexts = fill_randomly(contexts, random);
  const NoiseTable noise(std::vector<std::uint64_t>(kRows, 1), 1);
  const Negatives negatives{noise, 7, count};
  std::vector<simd::Step> steps(dimensions == 100 ? 600 : 30);  // 600 cross the kernel's batches
  for (simd::Step& step : steps)
    step = {static_cast<Row>(random.below(kRows)), static_cast<Row>(random.below(kRows)), 0.025F};
  std::vector<float> errors(steps.size());
  simd::train_steps(words, contexts, steps, negatives, 100, errors.data());

  for (std::size_t i = 0; i < steps.size(); ++i) {
    std::vector<Row> targets = {steps[i].context};
    for (std::size_t k = 0; k < count; ++k) {
      const Row negative = noise.draw(random_at(negatives.key, (100 + i) * count + k) >> 32);
      if (negative != targets[0]) targets.push_back(negative);
    }
    ASSERT_NEAR(errors[i],
                reference_step(exact_words[steps[i].word], exact_contexts, targets, steps[i].rate),
                1e-5);
  }
  for (std::size_t at = 0; at < kRows * dimensions; ++at) {
    ASSERT_NEAR(words.row(at % kRows)[at / kRows], exact_words[at % kRows][at / kRows], 1e-5);
    ASSERT_NEAR(contexts.row(at % kRows)[at / kRows], exact_contexts[at % kRows][at / kRows], 1e-5);
  }
}

TEST(Skipgram, StepsEqualADoublePrecisionReferenceOnEveryTarget) {
  on_every_target([] {
    for (const std::size_t dimensions : {1, 17, 50, 100, 300}) {
      for (const std::size_t negatives : {0, 5, 15, 16}) check_steps(dimensions, negatives);
    }
  });
}

TEST(Skipgram, StartsSmallAndWithZeroContexts) {
  const SkipgramState state = skipgram_of(learn(small_config(), {{"alone"}}));
  EXPECT_THAT(std::vector(state.words.row(0).begin(), state.words.row(0).end()),
              testing::Each(testing::AllOf(testing::FloatNear(0, 0.5F / 12), testing::Ne(0))));
  EXPECT_TRUE(state.contexts == Matrix(1, 12));
}

TEST(Learner, IsTheSameBitForBitHoweverItIsInterrupted) {
  LearnerConfig config = small_config(3, 3);
  config.dynamic_window = true;
  config.half_life = 5;
  SkipgramConfig skipgram;
  skipgram.subsample = 0.01;
  const auto unbroken = make_learner(config, skipgram);
  LearnerState carried;
  for (int month = 0; month < 6; ++month) {
    const auto resumed = make_learner(config, skipgram, carried);
    for (Learner* learner : {unbroken.get(), resumed.get()}) {
      hear_all(*learner, random_sentences(month, 700, 90));
      learner->set_month(month + 1);
    }
    carried = resumed->state();
  }
  const LearnerState whole = unbroken->state();
  EXPECT_TRUE(whole.models == carried.models);
  EXPECT_TRUE(whole.vocabulary == carried.vocabulary);
  EXPECT_TRUE(*whole.counts == *carried.counts);
}

TEST(Learner, StopsWhenItDiverges) {
  SkipgramConfig config;
  config.learning_rate = Schedule(50.0);
  EXPECT_THROW(learn(small_config(), random_sentences(1, 2000, 20), config), Diverged);
}

}  // namespace
}  // namespace lexigrow
