#include "sim/scenario/plan.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

Scenario load(const std::string& toml, const Texts& sets = {}) {
  Scratch scratch;
  std::vector<Assignment> overrides;
  for (const std::string& text : sets) overrides.push_back(parse_assignment(text));
  return load_scenario(scratch.write("s.toml", toml), overrides);
}

TEST(Scenario, OnlineSpellsOutTheDefaults) {
  EXPECT_EQ(load_scenario("online", {}).common().values(), Settings().values());
  for (const auto& [key, value] : kDemoSettings)
    EXPECT_EQ(load_scenario("demo", {}).common().values().at(key), std::to_string(value));
}

TEST(Scenario, PaperTrainsEqualVariantsOnce) {
  const Plan plan = make_plan(load_scenario("paper", {}));
  EXPECT_EQ(plan.scenario.variants.size(), 30);
  EXPECT_EQ(plan.runs.size(), 27);
  EXPECT_EQ(plan.scenario.variants[1].name, "window=1 min_count=10 dynamic_window=true");
  EXPECT_EQ(plan.scenario.common().values().at("skipgram.learning_rate"), "0.025");
}

TEST(Scenario, AnalysisOnlyVariantsShareALearnerPerSeed) {
  const Plan plan =
      make_plan(load("seeds = [4, 5]\n[sweep]\nsvd.shift = [1, 5]\n\"norms.method\" = [\"glm\", "
                     "\"empirical\"]\n"));
  EXPECT_THAT(plan.runs,
              ElementsAre(lexigrow::Run{1, 4, {0, 1, 2, 3}}, lexigrow::Run{2, 5, {0, 1, 2, 3}}));
  EXPECT_FALSE(plan.keeps_all_snapshots());
}

TEST(Scenario, TheCommandLineOverridesValuesAndSweeps) {
  const Scenario scenario =
      load("[sweep]\n\"learner.window\" = [1, 2]\n",
           {"learner.window=3", "sweep.learner.min_count=[5,6]", "corpus.tokens=words",
            "learner.models=[svd]", "network.thresholds=.8"});
  ASSERT_EQ(scenario.variants.size(), 2);
  EXPECT_EQ(scenario.common().learner.window.at(0), 3);
  EXPECT_EQ(scenario.common().corpus.tokens, ReadOptions::Tokens::kWords);
  EXPECT_THAT(scenario.common().model_names, ElementsAre("svd"));
  EXPECT_THAT(scenario.common().network.thresholds, ElementsAre(0.8));
}

TEST(Scenario, PathsAreRelativeToTheFile) {
  Scratch scratch;
  EXPECT_THAT(load_scenario(scratch.write("a/s.toml", "corpus.paths = [\"../b\"]"), {})
                  .common()
                  .corpus.paths,
              ElementsAre(scratch.path("b")));
}

TEST(Scenario, MistakesAreNamedWithTheirLine) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"[learner]\nwindw = 2",
       "s.toml:2: unknown setting learner.windw; did you mean learner.window?"},
      {"negatives = 5", "did you mean skipgram.negatives?"},
      {"learner.window = 0", "learner.window must be a whole number from 1 to 100, not 0"},
      {"learner.window = 1.5", "whole number"},
      {"learner.window = [1, 2]", "[sweep]"},
      {"learner.dimensions = 100000", "from 1 to 2000"},
      {"skipgram.learning_rate = -1", "skipgram.learning_rate must be"},
      {"skipgram.learning_rate = nan", "not \"nan\""},
      {"network.thresholds = [2]", "from -1 to 1"},
      {"corpus.ages = [60, 0]", "from below to"},
      {"corpus.encoding = \"klingon\"", "an encoding"},
      {"seeds = [1, 1]", "different"},
      {"\n\nlearner.window = ", "s.toml:3:"},
      {"[sweep]\nseeds = [1, 2]", "set it at the top"},
      {"[sweep]\nlearner.window = 2", "needs a list"},
      {"[[variant]]\nlearner.window = 2", "needs a name"}};
  for (const auto& one : cases)
    EXPECT_THAT(error_of([&] { load(one.first); }), HasSubstr(one.second));
}

}  // namespace
}  // namespace lexigrow
