#include "sim/query/typed_words.h"

#include <filesystem>

#include "io/table_reader.h"

namespace lexigrow {

std::vector<TypedWord> read_typed_words(const std::string& given, Encoding encoding) {
  std::vector<TypedWord> words;
  const auto add = [&](std::string_view line) {
    for (std::string_view word : split(line, ',')) {
      if (word.size() > 2 && word.starts_with('"') && word.ends_with('"'))
        word = word.substr(1, word.size() - 2);
      if (!word.empty()) words.push_back({std::string(word)});
    }
  };
  std::error_code not_a_path;
  if (given != "-" &&
      (!std::filesystem::exists(given, not_a_path) || std::filesystem::is_directory(given))) {
    if (is_listed({".csv", ".tsv", ".txt"}, std::filesystem::path(given).extension().native()))
      throw DataError(given + " does not exist");
    add(given);
    return words;
  }
  const std::string bytes = read_all(open_file(given), given);
  if (is_valid_utf8(bytes)) encoding = {};
  LineReader lines(open_text(bytes), given, encoding);
  TableReader table(LineReader(open_text(bytes), given, encoding));
  const auto word_column = [&] {
    return table.column({"word", "words", "item", "item_definition"});
  };
  // In a plain list, "word" may be one of the words.
  if (table.find_header(
          [&] { return word_column() && (table.line() == 1 || table.columns().size() > 1); })) {
    const Column word = word_column();
    const Column word_class = table.column({"word_class", "lexical_class", "class"});
    while (table.next()) {
      if (table.text(word).empty()) table.fail("the row has no word");
      words.push_back({std::string(table.text(word)), std::string(table.text(word_class))});
    }
    return words;
  }
  while (const auto line = lines.next()) add(*line);
  return words;
}

}  // namespace lexigrow
