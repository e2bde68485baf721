#include "sim/norms/spelling.h"

#include "tests/support.h"

namespace lexigrow {
namespace {

/// Those that are no mere guess or piece.
Texts sure(const std::string& name, const std::string& lexical_class = "nouns") {
  Item item{name, lexical_class};
  item.spellings = spellings(name, lexical_class);
  item.is_word = true;
  return words_of(item);
}

TEST(Spellings, FollowTheMarksOfManyForms) {
  const std::vector<std::pair<std::string, Texts>> cases = {
      {"penis*", {"penis"}},
      {"¿por qué?", {"porqué"}},
      {"chicken (food)", {"chicken"}},
      {"(meite)mark", {"mark", "meitemark"}},
      {"ser [soy, eres…]", {"ser"}},
      {"喵（猫叫）", {"喵", "喵猫叫"}},
      {"ねこ・にゃんこ", {"ねこ", "にゃんこ"}},
      {"guapo/a", {"guapo", "guapoa", "guapa"}},
      {"ratón/es", {"ratón", "ratónes", "ratones"}},
      {"try/try to", {"try"}},
      {"buenos días/noches", {"buenosdías", "buenosnoches"}},
      {"出租车/的", {"出租车"}},
      {"cœur", {"cœur", "coeur"}},
      {"Isı", {"ısı"}},
      {"Irmak", {"irmak", "ırmak"}},
      {"İp", {"ip"}},
      {"T-shirt", {"t-shirt", "tshirt", "t–shirt"}},
      {"???", {"???"}}};
  for (const auto& [name, expected] : cases) EXPECT_EQ(sure(name), expected) << name;
  EXPECT_THAT(sure("se laver", "verbs"), ElementsAre("selaver", "laver"));
}

}  // namespace
}  // namespace lexigrow
