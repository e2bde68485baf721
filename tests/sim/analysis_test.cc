#include <cmath>

#include "sim/analysis/contrasts.h"
#include "tests/sim/made_study.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

const CorrelationRow& density_row(const std::vector<CorrelationRow>& rows) {
  return *std::find_if(rows.begin(), rows.end(), [](const CorrelationRow& row) {
    return row.topic.measure == "svd_density" && row.topic.against == kAoa;
  });
}

TEST(Correlations, UseTheAdmittedWordsThatHaveAnAge) {
  MadeStudy made(8);
  made.set_ages({1, 2, 3, 4, 5, 6, kNoValue, 8});
  made.values("svd_density") = {2, 4, 6, 8, 10, 12, 0, kNoValue};
  made.checkpoint.admitted[7] = false;
  for (Measure& measure : made.checkpoint.measures) measure.values[7] = kNoValue;
  const auto rows = correlations_at(made.checkpoint, made.list, {});
  EXPECT_EQ(density_row(rows).value.n, 6);
  EXPECT_DOUBLE_EQ(density_row(rows).value.r.estimate, 1);
  EXPECT_EQ(rows.front().topic.measure, kLogFrequency);
  EXPECT_EQ(rows.front().value.n, 6);
}

TEST(Correlations, NameTheWordThatCarriesThem) {
  MadeStudy made(8);
  made.set_ages({1, 2, 1, 2, 1, 2, 1, 9});
  made.values("svd_density") = {1, 0, 0, 1, 1, 0, 0, 30};
  EXPECT_EQ(density_row(correlations_at(made.checkpoint, made.list, {})).carried_by,
            made.list.words[7].word);
}

TEST(Contrasts, AreDifferencesOverTheWordsThatBothScore) {
  MadeStudy made(6);
  made.set_ages({1, 2, 3, 4, 5, 6});
  const auto variant = [&](std::vector<double> density) {
    made.values("svd_density") = std::move(density);
    VariantMeasures measures{&made.list};
    measures.add({1, {}, {made.checkpoint}}, {});
    return measures;
  };
  const auto rows = contrast(variant({1, 2, 3, 4, 5, 0}), variant({5, 4, 3, 2, 1, kNoValue}));
  const auto row = std::find_if(rows.begin(), rows.end(), [](const ContrastRow& one) {
    return one.topic.measure == "svd_density";
  });
  EXPECT_EQ(row->n, 5);
  EXPECT_DOUBLE_EQ(row->r.difference.estimate, 2);
}

}  // namespace
}  // namespace lexigrow
