// On generated data, 95% intervals must cover 90-99% of the time, and a null effect must be
// announced in at most 8%.

#include <cmath>

#include "sim/analysis/dose_response.h"
#include "sim/analysis/prediction.h"
#include "sim/analysis/word_pairs.h"
#include "sim/statistics/logistic.h"
#include "sim/statistics/random_effects.h"
#include "sim/study/contrasts.h"
#include "tests/sim/made_forms.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

constexpr int kSeeds = 200;
constexpr std::size_t kWords = 120;

struct Tally {
  void cover(const Interval& interval, double truth) {
    count += interval.low <= truth && truth <= interval.high ? 1 : 0;
  }
  int count = 0;
};

const auto kCovers = testing::AllOf(testing::Ge(0.90 * kSeeds), testing::Le(0.99 * kSeeds));
const auto kRare = testing::Le(0.08 * kSeeds);

/// Log frequency is standard normal. Age and SVD density each correlate 0.6 with it, and have no
/// other link. Skipgram density is skewed, and has none at all.
MadeStudy confounded(int seed, std::size_t words = kWords) {
  MadeStudy made(words, seed);
  for (std::size_t word = 0; word < words; ++word) {
    const double frequency = made.random.normal();
    made.values(kFrequency)[word] = std::exp(7 + frequency);
    made.list.words[word].aoa = 24 + 0.6 * frequency + 0.8 * made.random.normal();
    made.values("svd_density")[word] = 10 + 0.6 * frequency + 0.8 * made.random.normal();
    made.values("skipgram_density")[word] = std::floor(std::exp(2 * made.random.normal()));
  }
  return made;
}

template <class Row>
Row row_of(const std::vector<Row>& rows, const std::string& measure) {
  return *std::find_if(rows.begin(), rows.end(),
                       [&](const Row& row) { return row.measure == measure; });
}

TEST(Calibration, Correlations) {
  Tally r, rho, partial, partial_rho, plain_claims, partial_claims;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const MadeStudy made = confounded(seed);
    const auto rows = correlations_at(made.checkpoint, made.list);
    const Correlation found = row_of(rows, "svd_density");
    r.cover(found.r, 0.36);
    rho.cover(found.rho, 6 / std::numbers::pi * std::asin(0.36 / 2));
    partial.cover(found.partial, 0);
    partial_rho.cover(found.partial_rho, 0);
    partial_claims.count += std::abs(found.partial_direction);
    plain_claims.count += std::abs(row_of(rows, "skipgram_density").direction);
    EXPECT_EQ(row_of(rows, kLogFrequency).direction, 1);
  }
  EXPECT_THAT((std::vector{r.count, rho.count, partial.count, partial_rho.count}),
              testing::Each(kCovers));
  EXPECT_THAT((std::vector{plain_claims.count, partial_claims.count}), testing::Each(kRare));
}

/// With `shared`, age follows the first dimension of the vectors too.
Moment with_vectors(MadeStudy& made, double shared) {
  Matrix vectors(made.list.words.size(), 6);
  for (std::size_t word = 0; word < vectors.rows(); ++word) {
    for (float& value : vectors.row(word)) value = static_cast<float>(made.random.normal());
    made.list.words[word].aoa += shared * vectors.row(word)[0];
  }
  Record record;
  record.tracked_networks = {{"svd", {}, 0, {}, vectors}};
  made.list.classes.erase(made.list.classes.begin());
  return made.moment(record);
}

/// Each model's rows, by seed.
std::map<std::string, std::vector<PredictionRow>> predict_by_seed(double shared, Tally& slope,
                                                                  std::size_t words = kWords) {
  std::map<std::string, std::vector<PredictionRow>> rows;
  for (int seed = 0; seed < kSeeds; ++seed) {
    MadeStudy made = confounded(seed, words);
    const Prediction found = predict_at(with_vectors(made, shared), made.list);
    slope.cover(found.coefficients.front().slope, 0.6);
    for (const PredictionRow& row : found.scores) rows[row.model].push_back(row);
  }
  return rows;
}

/// The gain to be covered is the mean one, over sets of as many words.
int covered_gains(const std::vector<PredictionRow>& rows) {
  double truth = 0;
  for (const PredictionRow& row : rows) truth += row.gain.estimate / kSeeds;
  Tally gain;
  for (const PredictionRow& row : rows) gain.cover(row.gain, truth);
  return gain.count;
}

TEST(Calibration, Prediction) {
  Tally slope, unused, claims, small_p, found;
  const auto null = predict_by_seed(0, slope);
  const auto planted = predict_by_seed(1, unused);
  for (const PredictionRow& row : null.at(kStrictVectorModel)) {
    claims.count += row.is_better ? 1 : 0;
    small_p.count += row.p <= 0.05 ? 1 : 0;
  }
  for (const PredictionRow& row : planted.at(kStrictVectorModel))
    found.count += row.is_better ? 1 : 0;
  EXPECT_THAT(slope.count, kCovers);
  EXPECT_THAT((std::vector{claims.count, small_p.count}), testing::Each(kRare));
  EXPECT_GE(found.count, 0.9 * kSeeds);
  EXPECT_THAT(covered_gains(null.at("frequency")), kCovers);
  EXPECT_THAT(covered_gains(planted.at(kStrictVectorModel)), kCovers);
  // Where the added predictors are pure noise, the gain cannot be far below its mean, and the
  // interval covers nearly always.
  for (const auto& [model, rows] : null) {
    if (model != "class") {
      EXPECT_GE(covered_gains(rows), 0.9 * kSeeds) << model;
    }
  }
}

// Here a jackknife that does not refit covers only 85%.
TEST(Calibration, GainsNearZero) {
  Tally unused;
  const auto weak = predict_by_seed(0.2, unused, 300);
  EXPECT_THAT(covered_gains(weak.at(kVectorModel)), kCovers);
  EXPECT_THAT(covered_gains(weak.at(kStrictVectorModel)), kCovers);
}

TEST(Calibration, PredictedAgesOfNewWords) {
  Tally age;
  for (int seed = 0; seed < kSeeds; ++seed) {
    MadeStudy made = confounded(seed);
    const Moment moment = with_vectors(made, 1);
    const double truth = std::exchange(made.list.words.back().aoa, kNoValue);
    made.list.asked = 1;
    age.cover(predict_asked(moment, made.list).back().predicted, truth);
  }
  EXPECT_THAT(age.count, kCovers);
}

// Each unit of log frequency puts a word 2 months ahead. The norms end at 16 and 30 months.
TEST(Calibration, TheResponseToADose) {
  Tally response;
  for (int seed = 0; seed < kSeeds; ++seed) {
    MadeStudy made(kWords, seed);
    std::vector<double> rates;
    for (ScoredWord& word : made.list.words) {
      rates.push_back(std::exp(5 + made.random.normal()));
      const double age = std::ceil(34 - 2 * std::log(rates.back()) + 3 * made.random.normal());
      word.acquired = age <= 16 ? -HUGE_VAL : age > 30 ? HUGE_VAL : age;
      word.aoa = std::isinf(word.acquired) ? kNoValue : age;
    }
    std::vector<Checkpoint> months;
    for (int month = 10; month <= 36; ++month) {
      for (std::size_t word = 0; word < kWords; ++word)
        made.values(kFrequency)[word] = month * rates[word];
      months.emplace_back(made.checkpoint).totals.month = month;
    }
    const DoseResponse::Group nouns = DoseResponse::fit(made.list, months).value().groups.front();
    response.cover(students_interval(nouns.months, nouns.standard_error, nouns.freedom), 2);
  }
  EXPECT_THAT(response.count, kCovers);
}

TEST(Calibration, ContrastsOfVariantsThatDifferOnlyBySeed) {
  Tally r, partial;
  for (int seed = 0; seed < kSeeds; ++seed) {
    MadeStudy made = confounded(seed);
    made.list.classes.pop_back();
    const auto variant = [&] {
      VariantScores measures{&made.list};
      for (int run = 0; run < 5; ++run) {
        const double strength = 0.6 + 0.15 * made.random.normal();
        for (std::size_t word = 0; word < kWords; ++word)
          made.values("svd_density")[word] =
              strength * made.list.words[word].aoa + made.random.normal();
        measures.add(1, made.scores());
      }
      return measures;
    };
    const VariantScores baseline = variant();
    const ContrastRow row = row_of(contrast(variant(), baseline, Pool::serial()), "svd_density");
    r.cover(row.of("r").difference, 0);
    partial.cover(row.of("partial_r").difference, 0);
  }
  EXPECT_THAT((std::vector{r.count, partial.count}), testing::Each(kCovers));
}

TEST(Calibration, PooledRuns) {
  Tally pooled;
  for (int seed = 0; seed < kSeeds; ++seed) {
    Random random(seed, "runs");
    const std::vector<double> errors = {0.04, 0.05, 0.05, 0.06, 0.07, 0.08, 0.1};
    std::vector<double> estimates = errors;
    for (double& value : estimates) value = 0.3 + value * random.normal() + 0.1 * random.normal();
    pooled.cover(pool_estimates(estimates, errors).mean, 0.3);
  }
  EXPECT_THAT(pooled.count, kCovers);
}

std::vector<Together> together_by_seed(std::size_t words, std::size_t children,
                                       MadeForms::Cause cause) {
  std::vector<Together> all;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const MadeForms made(words, children, cause, seed);
    Memo fits;
    const WordPairs pairs(made.list, fits, Pool::serial());
    const WordSpace space = made.space();
    all.push_back(pairs.together(pairs.features(space, made.checkpoint), space.has));
  }
  return all;
}

TEST(Calibration, WordsThatGoTogetherForOtherReasonsAreNotClaimed) {
  for (const auto cause : {MadeForms::kNothing, MadeForms::kCategory, MadeForms::kOrder,
                           MadeForms::kSex, MadeForms::kAge}) {
    Tally r, claims;
    for (const Together& found : together_by_seed(kWords, 400, cause)) {
      r.cover(found.r, 0);
      claims.count += found.p <= 0.05 ? 1 : 0;
    }
    EXPECT_THAT(r.count, kCovers) << cause;
    EXPECT_THAT(claims.count, kRare) << cause;
  }
}

// Each seed has new words and new children. With few children, they bring most of the error.
TEST(Calibration, WordsLearntTogether) {
  for (const auto& [words, children] : {std::pair(60, 1000), {120, 400}, {240, 60}}) {
    const std::vector<Together> all = together_by_seed(words, children, MadeForms::kVectors);
    double truth = 0;
    for (const Together& found : all) truth += found.r.estimate / kSeeds;
    Tally r;
    for (const Together& found : all) r.cover(found.r, truth);
    EXPECT_GT(truth, 0.1);
    EXPECT_THAT(r.count, kCovers) << words;
  }
}

TEST(Influences, AreWhatAucLosesWithoutEachCase) {
  Random random(1, "cases");
  std::vector<Case> cases(30);
  for (Case& one : cases) {
    one.first = std::round(random.normal());
    one.happened = one.first + random.normal() > 0;
  }
  Logistic model;
  model.fit(cases);
  const std::vector<double> influences = model.auc_influences(cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    std::vector<Case> others = cases;
    others.erase(others.begin() + i);
    EXPECT_NEAR(influences[i], model.auc(cases) - model.auc(others), 1e-12);
  }
}

}  // namespace
}  // namespace lexigrow
