#include <cmath>

#include "sim/norms/aoa_fit.h"
#include "sim/norms/matching.h"
#include "sim/norms/spelling.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

Norms read(const std::string& table, NormsOptions options = {}) {
  Scratch scratch;
  options.paths = {scratch.write("n.csv", table)};
  return read_norms(options, true);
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

TEST(Matching, FindsTheCorpusWord) {
  std::string table =
      "uni_lemma,lexical_class,aoa\ncan (auxiliary),function_words,28\nchicken (food),nouns,22\n";
  for (const char* item : {"chicken (animal)", "soda/pop", "penis*", "ice cream", "peas", "TV",
                           "glass", "glasses", "toes", "french fries", "can (object)"}) {
    table.append(item).append(",Noun,20\n");
  }
  const Frequencies heard = {{"chicken", 9},  {"soda", 2}, {"pop", 9},  {"penis", 9},
                             {"icecream", 9}, {"pea", 90}, {"peas", 1}, {"tv", 9},
                             {"glass", 9},    {"toe", 9},  {"to", 900}, {"frenchfry", 9},
                             {"can", 9}};
  const Norms norms = read(table);
  Texts decisions;
  for (const Match& match : match_items(norms, {}, heard))
    decisions.push_back(match.word + " " + match.decision);
  EXPECT_EQ(decisions, (Texts{"can doubtful", "chicken doubtful", "chicken doubtful",
                              "pop doubtful", "penis matched", "icecream matched", "pea matched",
                              "tv matched", "glass matched", " unmatched", "toe matched",
                              "frenchfry matched", "can doubtful"}));
  const auto words = scored_words(match_items(norms, {{{"can (object)", "nouns"}, ""}}, heard));
  EXPECT_EQ(words[1].word, "chicken");
  EXPECT_EQ(words[1].aoa, 21);
  EXPECT_THAT(spellings("(meite)mark"), ElementsAre("mark", "meitemark"));
}

}  // namespace
}  // namespace lexigrow
