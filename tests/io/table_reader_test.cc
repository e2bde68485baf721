#include "io/table_reader.h"

#include <array>

#include "io/csv_writer.h"
#include "model/random.h"
#include "tests/support.h"

namespace lexigrow {
namespace {

using Rows = std::vector<std::pair<std::string, std::optional<double>>>;

/// A byte at a time, so that every line end also falls between two reads.
Rows read(const std::string& bytes, const std::string& encoding = "UTF-8") {
  const ByteSource whole = open_text(bytes);
  const std::size_t step = bytes.size() > 10'000 ? 4096 : 1;
  TableReader table(LineReader([&](char* buffer, std::size_t) { return whole(buffer, step); },
                               "t.csv", {encoding, "t.encoding"}));
  EXPECT_TRUE(
      table.find_header([&] { return table.column({"word"}) && table.column({"the_age"}); }));
  Rows rows;
  while (table.next())
    rows.emplace_back(table.text(table.column({"word"})), table.number(table.column({"the_age"})));
  return rows;
}

TEST(TableReader, SaysACellIsUnchangedOnlyIfItIs) {
  const std::array<std::string, 5> cells = {"a", "ab", "", "\"a\"", "abcdefghij"};
  Random random(1, "rows");
  std::string text = "x,y,z\n";
  std::vector<std::array<std::string, 3>> rows;
  for (int i = 0; i < 2000; ++i) {
    const std::array row = {cells[random.below(2) * random.below(5)], cells[random.below(5)],
                            cells[random.below(5)]};
    text += row[0] + "," + row[1] + "," + row[2] + (random.below(9) == 0 ? "\n\n" : "\n");
    if (!(row[0] + row[1] + row[2]).empty()) rows.push_back(row);
  }
  TableReader table(LineReader(open_text(text), "t.csv", {}));
  ASSERT_TRUE(table.find_header([&] { return table.column({"z"}).has_value(); }));
  int unchanged = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ASSERT_TRUE(table.next());
    for (std::size_t column = 0; column < 3; ++column) {
      ASSERT_EQ(table.text(column), replace_all(rows[i][column], "\"", ""));
      ASSERT_TRUE(!table.is_unchanged(column) || (i > 0 && rows[i][column] == rows[i - 1][column]));
      unchanged += table.is_unchanged(column) ? 1 : 0;
    }
  }
  EXPECT_GT(unchanged, 200);
}

TEST(TableReader, ReadsFilesAsPeopleSaveThem) {
  const Rows clean = {{"dog", 1.5}, {"cat", std::nullopt}};
  for (const char* saved :
       {"word,the_age\ndog,1.5\ncat,\n", "\xEF\xBB\xBFword,the_age\r\ndog,1.5\r\ncat,NA",
        "word,the_age\rdog,1.5\rcat,#N/A\r", "sep=;\nWord;The Age\ndog;1,5\ncat;\n;\n",
        "My \"norms, 2020\n\n word \t THE.AGE \n\n dog\u00A0\t 1.5\ncat\t\n",
        "\"\",\"word\",\"the_age\"\n\"1\",\"dog\",1.5\n\"2\",\"cat\",NA\n",
        "\"word\",\"the_age\"\n\"1\",\"dog\",1.5\n\"2\",\"cat\",NA\n",
        "word,note,the_age,,\ndog,\"two\nlines, \"\"quoted\"\"\",\"1,5\",,\n,,,,\ncat,,,,\n",
        "word,the_age\ndog,1.5\nword,the_age\ncat,\n"}) {
    EXPECT_EQ(read(saved), clean) << saved;
  }
  EXPECT_EQ(read("word,the_age\ncaf\xE9,1\n", "latin1"), (Rows{{"café", 1}}));
}

TEST(TableReader, RefusesAMarkThatCouldGroupThousands) {
  for (const char* rows : {"a;1.250\nb;2,5\n", "b;2,5\na;1.250\n", "a;1.250\nb;980\n",
                           "a;1,250\nb;2.5\n", "a;-1.250\nb;2,125\n"}) {
    EXPECT_THAT(error_of([&] { read(std::string("word;the_age\n") + rows); }),
                HasSubstr("or a thousands separator"))
        << rows;
  }
  EXPECT_EQ(read("word;the_age\na;1.250\nb;2.5\n"), (Rows{{"a", 1.25}, {"b", 2.5}}));
  EXPECT_EQ(read("word;the_age\na;1,250\nb;-0,125\n"), (Rows{{"a", 1.25}, {"b", -0.125}}));
  EXPECT_EQ(read("word,the_age\na,1.250\n"), (Rows{{"a", 1.25}}));
}

TEST(TableReader, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, const char*>> cases = {
      {"dog,1,5", "t.csv:3: the row has 3 cells"},
      {"dog", "t.csv:3: the row has 1 cells"},
      {"dog,soon", "t.csv:3: column the_age holds 'soon'"},
      {"dog,inf", "is not a number"},
      {"dog,\"1,234\"", "decimal comma or a thousands separator"},
      {"\"dog,1\ncat,2", "t.csv:3: a quoted cell does not end"},
      {"caf\xE9,1",
       "t.csv:3: the text is not UTF-8; save it as UTF-8, or name its encoding, as in --set "
       "t.encoding"},
      {std::string(1'100'000, 'a'), "t.csv:3: the line is longer"}};
  for (const auto& one : cases) {
    EXPECT_THAT(error_of([&] { read("word,the_age\na,1\n" + one.first + "\n"); }),
                HasSubstr(one.second));
  }
  EXPECT_THAT(error_of([] { read("word,the_age,word\n"); }),
              HasSubstr("two columns are named word"));
}

TEST(TableReader, FindsABadByteAnywhereInALine) {
  for (const char bad : {'\0', '\x80', '\xFF'}) {
    for (const std::size_t length : {1, 5, 6, 7, 14, 15, 254, 300}) {
      for (std::size_t at = 0; at < length; ++at) {
        std::string word(length, 'a');
        word[at] = bad;
        ASSERT_THAT(error_of([&] { read("word,the_age\na,1\n" + word + ",1\n"); }),
                    HasSubstr("t.csv:3: the text is not UTF-8"))
            << length << " " << at;
      }
    }
  }
}

TEST(TableProperty, ReadsBackWhatTheWriterWrote) {
  const Texts pieces = {"a", "é", ",",   ";",    "\"",   "'",  "=",
                        "-", "@", "x y", "x\ny", "x\ty", "NA", "1"};
  Scratch scratch;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed, "table");
    Rows rows(10);
    CsvWriter writer(scratch.path("t.csv"), {"word", "the_age"}, false, seed % 2 == 0 ? ',' : '\t');
    for (auto& [word, number] : rows) {
      for (std::size_t left = 1 + random.below(4); left > 0; --left)
        word += pieces[random.below(pieces.size())];
      number = random.normal() * 1000;
      writer.row(word, *number);
    }
    writer.commit();
    EXPECT_EQ(read(contents_of(scratch.path("t.csv"))), rows) << "seed " << seed;
  }
}

}  // namespace
}  // namespace lexigrow
