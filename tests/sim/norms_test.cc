#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "model/random.h"
#include "sim/norms/aoa_fit.h"
#include "sim/norms/matching.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

Norms read(const std::string& table, NormsOptions options = {}) {
  Scratch scratch;
  options.paths = {scratch.write("n.csv", table)};
  return read_norms(options);
}

Texts ages(const Norms& norms) {
  Texts found;
  for (const Item& item : norms.items) {
    found.push_back(item.name + " " +
                    (std::isnan(item.aoa) ? item.status : std::to_string(std::lround(item.aoa))));
  }
  return found;
}

TEST(Fit, RecoversACurveAndResistsAnOutlier) {
  Responses responses;
  for (int age = 16; age <= 30; ++age)
    responses[age] = {1000 / (1 + std::exp(6 - 0.25 * age)), 1000};
  EXPECT_NEAR(fit_curve(responses, false).slope, 0.25, 1e-8);
  responses[30].known = 100;
  EXPECT_LT(fit_curve(responses, false).slope, 0.18);
  EXPECT_NEAR(fit_curve(responses, true).slope, 0.25, 0.01);
}

TEST(Norms, ByWordTablesAreFittedAndCensored) {
  const std::string table =
      "item_id,item_definition,category,X16,X17,X18\n1,dog,animals,0.2,0.6,90%\n1,doggy,animals,0."
      "2,0.6,0.9\n"
      "2,ball,toys,0.7,0.8,0.9\n3,if,connecting_words,0,0,0\n4,step,toys,0,0,1\n";
  EXPECT_THAT(ages(read(table)),
              ElementsAre("dog/doggy 17", "ball always_above", "if never_reached", "step 18"));
  EXPECT_EQ(read(table).items[2].lexical_class, "function_words");
  NormsOptions options;
  options.censored = NormsOptions::Censored::kClamp;
  options.method = NormsOptions::Method::kEmpirical;
  options.proportion = 0.7;
  EXPECT_THAT(ages(read(table, options)),
              ElementsAre("dog/doggy 18", "ball 16", "if 18", "step 18"));
}

TEST(Norms, FormsAreFittedApartAndCombinedByWord) {
  const Norms norms = read(
      "form,item_id,item_definition,category,age,num_true,num_children\n"
      "A,1,dog,animals,10,1,10\nA,1,dog,animals,11,9,10\nB,1,cat,animals,20,1,10\nB,1,cat,animals,"
      "21,9,10\n"
      "B,2,dog,animals,20,1,10\nB,2,dog,animals,21,9,10\n");
  const auto words = scored_words(match_items(norms, {}, {{"dog", 5}, {"cat", 5}}));
  ASSERT_EQ(words.size(), 2);
  EXPECT_EQ(words[0].aoa, 21);
  EXPECT_EQ(words[1].aoa, 16);
}

TEST(Norms, ChildResponsesFollowTheMeasure) {
  const std::string table =
      "item_id,item_kind,item_definition,age,value\n1,word,dog,10,\n1,word,dog,11,understands\n"
      "1,word,dog,12,produces\n2,gestures,wave,10,often\n";
  NormsOptions options;
  options.method = NormsOptions::Method::kEmpirical;
  EXPECT_THAT(ages(read(table, options)), ElementsAre("dog 12"));
  options.measure = NormsOptions::Measure::kUnderstands;
  EXPECT_THAT(ages(read(table, options)), ElementsAre("dog 11"));
}

TEST(Norms, RepeatedRowsAreReadAsIfEachWereNew) {
  // A line with quotes is always read in full.
  const auto table = [](const std::string& quote) {
    std::string text = "data_id,age,sex,form,item_id,item_kind,item_definition,produces\n";
    Random random(1, "responses");
    for (int child = 0; child < 150; ++child) {
      for (int item = 0; item < 24; ++item) {
        const bool slips = child == 140 && item >= 3 && item < 6;
        text += fmt::format("{1},{2},{3},{4},{5},{6},{0}w{5}{0},{7}\n", quote, child,
                            16 + child % 9, slips ? "M" : "F", item < 12 ? "WG" : "WS", item % 12,
                            item == 7 ? "gestures" : "word",
                            random.below(20) == 0                       ? "NA"
                            : std::cmp_less(random.below(9), child % 9) ? "true"
                                                                        : "false");
      }
    }
    return text;
  };
  const Norms plain = read(table(""));
  const Norms quoted = read(table("\""));
  EXPECT_EQ(ages(plain), ages(quoted));
  ASSERT_EQ(plain.forms.size(), 2);
  for (std::size_t i = 0; i < plain.forms.size(); ++i) {
    EXPECT_EQ(plain.forms[i]->size(), 150);
    EXPECT_EQ(plain.forms[i]->responses, quoted.forms.at(i)->responses);
    EXPECT_EQ(plain.forms[i]->ages, quoted.forms.at(i)->ages);
  }
  EXPECT_THAT(plain.notes, testing::Contains(testing::HasSubstr("as it does in 3 rows in all")));
}

TEST(Norms, YearsAreConvertedOrQueried) {
  EXPECT_THAT(ages(read("Word,Rating.Mean\ndog,2.5\n")), ElementsAre("dog 30"));
  EXPECT_THAT(error_of([] { read("word,aoa\ndog,2.5\n"); }),
              testing::AllOf(HasSubstr("n.csv:2:"), HasSubstr("norms.unit")));
  EXPECT_THAT(error_of([] { read("child_id,age,production\n1,16,3\n"); }),
              HasSubstr("has no items"));
  EXPECT_THAT(error_of([] { read("word,aoa\n"); }), HasSubstr("has no items"));
  EXPECT_THAT(error_of([] { read("word,16,17\ndog,40,60\n"); }), HasSubstr("not a proportion"));
}

TEST(Norms, SlipsInATableAreNeverMisreadInSilence) {
  EXPECT_THAT(ages(read("word,16.0,Age 17,18 mo\ndog,0.2,0.6,0.9\n")), ElementsAre("dog 17"));
  EXPECT_THAT(error_of([] { read("word,l6,17,18\ndog,0.2,0.6,0.9\n"); }),
              HasSubstr("the heading is not an age"));
  EXPECT_THAT(error_of([] { read("word,aoa\ndog,20\nTotal,748\n"); }), HasSubstr("n.csv:3:"));
  const Norms counted = read(
      "item_id,item,category,age,num_true,n\n1,Hot\u00A0dog,snacks,10,1,9\n1,hot "
      "dog,Snacks,11,8,9\n1,hot dog,snacks,,1,9\n");
  EXPECT_THAT(ages(counted), ElementsAre("Hot\u00A0dog 11"));
  EXPECT_THAT(counted.notes, ElementsAre(HasSubstr("1 rows have no age"), HasSubstr("'snacks'")));
}

TEST(Norms, ALongByWordTableHasItsSampleSizesAndCategories) {
  const std::string table =
      "item_id,item_kind,item_definition,category,age,n_children,prop_produces,prop_understands\n"
      "i1,word,dog,animals,10,3,0,0.6667\ni1,word,dog,animals,11,3,0.6667,1\ni1,word,dog,animals,9,"
      "3,0,0\n"
      "i2,word,NA,animals,10,3,0,0\ni3,word,,toys,10,3,0,0\n";
  NormsOptions options;
  options.method = NormsOptions::Method::kEmpirical;
  const Norms norms = read(table, options);
  EXPECT_THAT(ages(norms), ElementsAre("dog 11"));
  EXPECT_EQ(norms.items[0].category, "animals");
  EXPECT_THAT(norms.notes, ElementsAre(HasSubstr("2 items have no name")));
  options.measure = NormsOptions::Measure::kUnderstands;
  EXPECT_THAT(ages(read(table, options)), ElementsAre("dog 10"));
}

/// Four children at each of three ages, in every layout. y is yes, n is no and ? is NA.
Texts layouts(const std::string& answers) {
  Texts tables = {"data_id,item_id,item_definition,age,value\n",
                  "data_id,item_id,item_definition,age,produces\n",
                  "data_id,item_id,item_definition,age,value,produces\n",
                  "data_id,age,sex,is_norming,cup\n"};
  for (std::size_t child = 0; child < answers.size(); ++child) {
    const std::string age = std::to_string(10 + child / 4);
    const std::string start = std::to_string(child) + ",1,cup," + age + ",";
    const std::size_t answer = std::string("yn?").find(answers[child]);
    const std::string flag = Texts{"TRUE", "FALSE", "NA"}[answer];
    tables[0] += start + Texts{"produces", "", "NA"}[answer] + "\n";
    tables[1] += start + flag + "\n";
    tables[2] += fmt::format("{}{},{}\n", start, Texts{"produces", "", ""}[answer], flag);
    tables[3] += std::to_string(child) + "," + age + ",Male,false," +
                 Texts{"true", "false", ""}[answer] + "\n";
  }
  return tables;
}

TEST(Norms, NaMeansTheSameInEveryLayout) {
  NormsOptions options;
  options.method = NormsOptions::Method::kEmpirical;
  for (const std::string& table : layouts("nnn?"
                                          "yn??"
                                          "yyn?"))
    EXPECT_THAT(ages(read(table, options)), ElementsAre("cup 11")) << table;
  for (const std::string& table : layouts("????"
                                          "y???"
                                          "yy??"))
    EXPECT_THAT(ages(read(table, options)), ElementsAre("cup 12")) << table;
}

TEST(Norms, AFormOfProductionOnlyHasNoComprehension) {
  NormsOptions options;
  options.measure = NormsOptions::Measure::kUnderstands;
  Texts tables = layouts("nnnnyynnyyyy");
  tables.back() = "item_definition,age,n_children,prop_produces\ncup,10,4,0\ncup,11,4,1\n";
  for (const std::string& table : tables)
    EXPECT_THAT(error_of([&] { read(table, options); }), HasSubstr("no comprehension data"))
        << table;
}

TEST(Norms, ATotalRowIsNamedButTheWordIsAnItem) {
  for (const char* table : {"word,aoa\ndog,20\nTotal,748\n", "word,aoa\ndog,20\nAverage,20\n",
                            "word,16,17\ndog,0,1\nTotal,3,4\n",
                            "item_id,item,age,n_children,prop_produces\ni1,dog,9,3,0\nTotal,,,3,\n",
                            "data_id,age,sex,dog\n1,16,Male,true\nTotal,,,1\n"}) {
    EXPECT_THAT(error_of([&] { read(table); }), HasSubstr("n.csv:3: this row is a total")) << table;
  }
  EXPECT_THAT(ages(read("word,aoa\nTotal,90\nzoo,20\ntotal,90\n")),
              ElementsAre("Total 90", "zoo 20", "total 90"));
}

}  // namespace
}  // namespace lexigrow
