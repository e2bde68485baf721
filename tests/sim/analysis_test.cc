#include <cmath>

#include "sim/analysis/growth_predictors.h"
#include "sim/analysis/word_kernels.h"
#include "sim/measure/recorder.h"
#include "sim/study/contrasts.h"
#include "sim/study/run_tables.h"
#include "tests/sim/made_study.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

const CorrelationRow& density_row(const std::vector<CorrelationRow>& rows) {
  return *std::find_if(rows.begin(), rows.end(), [](const CorrelationRow& row) {
    return row.measure == "svd_density" && row.against == kAoa;
  });
}

TEST(Correlations, UseTheAdmittedWordsThatHaveAnAge) {
  MadeStudy made(8);
  made.set_ages({1, 2, 3, 4, 5, 6, kNoValue, 8});
  made.values("svd_density") = {2, 4, 6, 8, 10, 12, 0, kNoValue};
  made.checkpoint.admitted[7] = false;
  for (Measure& measure : made.checkpoint.measures) measure.values[7] = kNoValue;
  const auto rows = correlations_at(made.checkpoint, made.list);
  EXPECT_EQ(density_row(rows).n, 6);
  EXPECT_DOUBLE_EQ(density_row(rows).r.estimate, 1);
  EXPECT_EQ(rows.front().measure, kLogFrequency);
  EXPECT_EQ(rows.front().n, 6);
}

TEST(Correlations, NameTheWordThatCarriesThem) {
  MadeStudy made(8);
  made.set_ages({1, 2, 1, 2, 1, 2, 1, 9});
  made.values("svd_density") = {1, 0, 0, 1, 1, 0, 0, 30};
  EXPECT_EQ(density_row(correlations_at(made.checkpoint, made.list)).carried_by,
            made.list.words[7].word);
}

TEST(Contrasts, AreDifferencesOverTheWordsThatBothScore) {
  MadeStudy made(6);
  made.set_ages({1, 2, 3, 4, 5, 6});
  const auto variant = [&](std::vector<double> density) {
    made.values("svd_density") = std::move(density);
    VariantScores measures{&made.list};
    measures.add(1, made.scores());
    return measures;
  };
  const auto rows =
      contrast(variant({1, 2, 3, 4, 5, 0}), variant({5, 4, 3, 2, 1, kNoValue}), Pool::serial());
  const auto row = std::find_if(rows.begin(), rows.end(), [](const ContrastRow& one) {
    return one.measure == "svd_density";
  });
  EXPECT_EQ(row->n, 5);
  EXPECT_DOUBLE_EQ(row->of("r").difference.estimate, 2);
}

// Words 0, 1 and 2 are known. The links are 0-1, 0-2, 0-3, 1-3, 3-4 and 2-5, so among the known
// words 0 has two links and 1 and 2 have one each. Word 5 is not admitted.
TEST(GrowthPredictors, AreThoseOfHillsAndColleagues) {
  MadeStudy made(6);
  made.checkpoint.totals.month = 20;
  made.checkpoint.admitted[5] = false;
  for (std::size_t word = 3; word < 6; ++word) made.list.words[word].acquired = 25;
  Record record;
  record.words.resize(6);
  Links links(6);
  for (const auto& [a, b] : {std::pair(0, 1), {0, 2}, {0, 3}, {1, 3}, {3, 4}, {2, 5}}) {
    links.link(a, b);
    links.link(b, a);
  }
  record.tracked_networks = {{"svd", {links}}};
  Moment moment = made.moment(record);
  moment.vocabulary_densities = {made.values("svd_density")};
  std::map<std::string, std::vector<double>> counts;
  for (const GrowthPredictor& predictor : growth_predictors(moment, made.list)) {
    for (const std::size_t word : {2, 3, 4})
      counts[predictor.name].push_back(std::expm1(predictor.values[word]));
  }
  const auto are = [](const std::vector<double>& values) {
    return testing::Pointwise(testing::DoubleNear(1e-12), values);
  };
  EXPECT_THAT(counts["preferential_attachment"],
              are({2, 1.5, 0}));  // its known neighbours' mean degree
  EXPECT_THAT(counts["preferential_acquisition"], are({1, 3, 1}));  // its links to admitted words
  EXPECT_THAT(counts["lure_of_associates"], are({1, 2, 0}));        // its links to known words
}

// Each of 40 words is heard in the transcripts of one of four topics, and in a few at random.
TEST(TranscriptKernel, IsHighForWordsThatAreHeardInTheSameTranscripts) {
  MadeStudy made(40);
  Record record;
  record.words.resize(40);
  Moment moment = made.moment(record);
  for (std::uint32_t transcript = 0; transcript < 80; ++transcript) {
    for (std::uint32_t word = 0; word < 40; ++word) {
      if (word % 4 == transcript % 4 || made.random.below(40) == 0)
        moment.transcripts.add(word, 1 + word);
    }
    moment.transcripts.end_row();
  }
  const Words& words = made.list.classes.back().words;
  const Kernel kernel = WordKernels(moment, made.list, words, 36).by_transcripts().value();
  // Centred, four equal topics lie at the corners of a tetrahedron, whose cosines are -1/3.
  for (const Eigen::Index word : {4, 36}) {
    EXPECT_NEAR(kernel(word, 0), 1, 0.3);
    EXPECT_NEAR(kernel(word, 1), std::exp(2 * (-1.0 / 3 - 1)), 0.02);
  }
}

TEST(TranscriptCounts, AreUsedOnlyIfTheyHoldAllThatWasHeard) {
  const auto hear = [](LearnerState state, int month) {
    Learner learner({}, std::move(state));
    learner.hear(std::vector{learner.intern("b"), learner.intern("a"), learner.intern("b")});
    learner.set_month(month);
    return learner.state();
  };
  Record record{{.tokens = 6}};
  record.words = {"b"};
  LearnerState first = hear({}, 1);
  EXPECT_THAT(Recorder::transcripts_of(record, hear(first, 2)).values, testing::ElementsAre(2, 2));
  first.transcripts = {};  // as in a snapshot of release 0.2.0
  EXPECT_EQ(Recorder::transcripts_of(record, hear(first, 2)).rows(), 0);
}

TEST(TranscriptCounts, UnpackToWhatWasHeard) {
  TranscriptCounter counter({});
  counter.hear(std::vector<WordId>{7, 7, 7, 7, 0, 9000, 7, 7, 3, 3, 3, 3});
  counter.end_month();
  counter.hear(std::vector<WordId>{2, 2, 2});
  counter.end_month();
  EXPECT_EQ(unpack(counter.counts()),
            (TranscriptCounts{{0, 4, 5}, {0, 3, 7, 9000, 2}, {1, 4, 6, 1, 3}}));
}

TEST(Tables, DescribeEveryColumn) {
  EXPECT_THAT(describe_package(all_tables(), true),
              testing::Not(testing::HasSubstr(R"("description": "")")));
}

}  // namespace
}  // namespace lexigrow
