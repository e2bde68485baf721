#include "tests/replay/reading.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

using Clitics = ReadOptions::Clitics;

const std::string kExport =
    "transcript_id,utterance_order,speaker_role,target_child_age,gloss,stem\n";

TEST(SpeechTable, DaysAndMonthsAreOneAge) {
  const auto age = [](const std::string& written) {
    return read_one(kExport + "1,1,Mother," + written + ",a,a\n", {}, "a.csv")
        .transcripts.at(0)
        .session.age;
  };
  EXPECT_EQ(age("807.375"), months("2;02.16"));
  EXPECT_EQ(age("26.5262120372082"), age("807.375"));  // as childesr gives it
  EXPECT_NEAR(age("26.53"), age("807.375"), 0.005);
  EXPECT_EQ(age("24"), 24);
  EXPECT_EQ(age("731.0625"), months("1;11.31"));
  EXPECT_EQ(age("100.3"), 100.3);
  EXPECT_THAT(error_of([&] { age("121.75"); }), HasSubstr("corpus.age_unit"));
}

TEST(SpeechTable, IsOrderedByAgeAndPositionNotByRowOrId) {
  const Corpus corpus =
      read_one(kExport +
                   "1,2,Mother,900,x,d\n10,1,Mother,700,x,b\n1,1,Mother,900,x,c\n"
                   "9,1,Mother,700,x,a\n9,2,Target_Child,700,x,no\n5,1,Mother,NA,x,no\n",
               {}, "a.csv");
  EXPECT_THAT(utterances(corpus), ElementsAre("a", "b", "c", "d"));
  EXPECT_EQ(corpus.excluded.at(0).reason, reason::kNoAge);
}

TEST(SpeechTable, JoinsTokensIntoUtterances) {
  const std::string tokens =
      "utterance_id,token_order,target_child_age,gloss,stem,prefix,clitic\n"
      "7,2,900,untied,tie,un,\n8,1,900,ice+cream,ice_cream,,\n7,1,900,It's,it,,cop be 3S\n";
  ReadOptions options;
  EXPECT_THAT(utterances(read_one(tokens, options, "a.csv")), ElementsAre("it untie", "icecream"));
  options.clitics = Clitics::kSplit;
  EXPECT_THAT(utterances(read_one(tokens, options, "a.csv")),
              ElementsAre("it be untie", "icecream"));
  options.tokens = ReadOptions::Tokens::kWords;
  EXPECT_THAT(utterances(read_one(tokens, options, "a.csv")),
              ElementsAre("it's untied", "icecream"));
}

TEST(SpeechTable, RunningTextLosesItsPunctuation) {
  EXPECT_THAT(
      utterances(read_one("age_months,utterance\n9,z\n9,\"Where’s the \"\"Ball\"\", xxx Eve?\"\n",
                          {}, "a.csv")),
      ElementsAre("z", "where's the ball eve"));
}

TEST(SpeechTable, OneOldAgeDoesNotTurnMonthsIntoDays) {
  const auto youngest = [](const Texts& ages) {
    std::string table = kExport;
    for (const std::string& age : ages) table += fmt::format("{0},1,Mother,{0},a,a\n", age);
    return read_one(table, {}, "a.csv").transcripts.at(0).session.age;
  };
  EXPECT_EQ(youngest({"18.4", "24.3", "412.7"}), 18.4);
  EXPECT_EQ(youngest({"18.4", "412.7"}), 18.4);
  EXPECT_EQ(youngest({"60.875", "730.5", "913.125"}), 2);
  EXPECT_THAT(error_of([&] { youngest({"18", "24", "412"}); }), HasSubstr("corpus.age_unit"));
}

TEST(SpeechTable, KeepsEveryClitic) {
  ReadOptions options;
  options.clitics = Clitics::kSplit;
  EXPECT_THAT(utterances(read_one("utterance_id,token_order,target_child_age,gloss,stem,clitic\n"
                                  "1,1,900,she'd've,she,aux would Fin S aux have Inf S\n"
                                  "2,1,900,dámelo,da,pro:clit me pro:clit lo m sg\n",
                                  options, "a.csv")),
              ElementsAre("she would have", "da me lo"));
}

TEST(Languages, ChangeFromRowToRowOfATable) {
  const std::string bytes =
      "age_months,language,utterance\n1,tur,I\n1,tur,II\n1,en,I\n1,,I\n1,tur,III\n";
  ReadOptions options = as_words();
  EXPECT_THAT(utterances(read_one(bytes, options, "a.csv")),
              ElementsAre("ı", "ıı", "i", "i", "ııı"));
  options.languages = {"tr"};
  const Corpus turkish = read_one(bytes, options, "a.csv");
  EXPECT_THAT(utterances(turkish), ElementsAre("ı", "ıı", "ı", "ııı"));
  ASSERT_EQ(turkish.excluded.size(), 1);
  EXPECT_EQ(turkish.excluded.front().detail, "eng");
}

}  // namespace
}  // namespace lexigrow
