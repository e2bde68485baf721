#include "sim/norms/spelling.h"

#include <algorithm>
#include <utility>

#include "replay/joins.h"
#include "replay/running_text.h"
#include "sim/norms/folding.h"

namespace lexigrow {
namespace {

using Kind = Spelling::Kind;

bool is_among(std::u32string_view marks, int character) {
  return marks.find(static_cast<char32_t>(character)) != std::u32string_view::npos;
}

/// With one kind of bracket, slash, space and apostrophe, and no other punctuation but hyphens,
/// dots and underscores.
std::string plain_marks(std::string_view item) {
  std::string text;
  for_each_character(replace_all(std::string(item), "...", ""), [&](std::string_view bytes, int c,
                                                                    int before, int after) {
    if (is_among(U"([{（［｛【〔", c)) {
      text += '(';
    } else if (is_among(U")]}）］｝】〕", c)) {
      text += ')';
    } else if (is_among(U"/／|,;，；、・･،؛", c)) {
      text += '/';
    } else if (is_among(U"’´`׳", c)) {
      text += '\'';
    } else if (c == U'־') {
      text += '-';
    } else if (c == '+' || is_blank(bytes.front()) || split_at_spaces(bytes).empty()) {
      text += ' ';
    } else if (!is_among(U"*!?\"", c) && !parts_words(c, before, after) && !is_layout_mark(c)) {
      text += bytes;
    }
  });
  return text;
}

/// One of the things that an item lists.
struct Alternative {
  std::string bare;  // without its brackets
  /// With each choice for a bracket that touches it, as in `(meite)mark` or `上(面/高)`.
  std::vector<std::string> completed;
  std::vector<std::string> bracketed;
};

std::vector<Alternative> list_alternatives(std::string_view text) {
  std::vector<Alternative> listed(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    Alternative& last = listed.back();
    if (text[at] == '/') {
      listed.emplace_back();
    } else if (text[at] == '(') {
      const std::size_t close = std::min(text.find(')', at), text.size());
      const auto is_letter = [&](std::size_t i) {
        return i < text.size() && text[i] != ' ' && text[i] != '/';
      };
      const bool touches = is_letter(at - 1) || is_letter(close + 1);
      for (const std::string_view choice : split(text.substr(at + 1, close - at - 1), '/')) {
        if (touches) last.completed.push_back(last.bare + std::string(choice));
        // After a space, brackets mostly explain; then only what looks like the word is a spelling.
        const bool looks_alike = last.bare.size() > 1 && choice.starts_with(last.bare.substr(0, 2));
        if (has_unspaced(last.bare) ? touches && !is_letter(close + 1) : looks_alike)
          last.bracketed.emplace_back(choice);
      }
      at = close;
    } else if (text[at] != ')') {
      last.bare += text[at];
      for (std::string& completed : last.completed) completed += text[at];
    }
  }
  for (Alternative& alternative : listed) alternative.bare = std::string(trim(alternative.bare));
  std::erase_if(listed, [](const Alternative& alternative) { return alternative.bare.empty(); });
  return listed;
}

std::string without_last(std::string_view word, std::size_t characters) {
  std::size_t end = 0;
  for (std::size_t kept = count_characters(word) - characters; kept > 0; --kept)
    next_character(word, end);
  return std::string(word.substr(0, end));
}

/// The words that `base/ending` may mean: `bon/ne`, `tonto/a`, `ellos/as`, `calcetín/es`.
std::vector<std::string> with_ending(const std::string& base, const std::string& ending) {
  const auto is_vowel = [](char c) {
    return std::string_view("aeiou").find(c) != std::string_view::npos;
  };
  const std::string plain = without_accents(base);
  std::vector<std::string> words = {base + ending, plain + ending};
  if (is_vowel(plain.back()) && is_vowel(ending.front()))
    words.push_back(without_last(base, 1) + ending);
  if (ending.size() > 1 && base.back() == ending.back())
    words.push_back(without_last(base, count_characters(ending)) + ending);
  return words;
}

class Speller {
 public:
  explicit Speller(std::string_view lexical_class)
      : is_verb_(lexical_class == "verbs"), is_function_word_(lexical_class == kFunctionWords) {}

  void read(std::string_view item, const std::string& language) {
    is_rereading_ = !found.empty();
    const std::vector<Alternative> listed = list_alternatives(plain_marks(item));
    for (alternative_ = 0; alternative_ < listed.size(); ++alternative_) {
      const Alternative& alternative = listed[alternative_];
      const std::string text = normalise(alternative.bare, language);
      if (alternative_ == 0) {
        add_whole(text);
      } else {
        add_later(text, normalise(listed.front().bare, language),
                  starts_with_capital(alternative.bare));
      }
      for (const std::string& word : alternative.completed)
        add(normalise(word, language), Kind::kOptional);
      for (const std::string& word : alternative.bracketed)
        add(normalise(word, language), Kind::kGuess);
    }
  }

  std::vector<Spelling> found;

 private:
  void add(std::string text, Kind kind) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '_'; });
    // %mor writes a hyphen as a dash, or leaves it out.
    const std::vector<std::string> words = {text, replace_all(text, "-", ""),
                                            replace_all(text, "-", "–"), replace_all(text, ".", ""),
                                            replace_all(text, "œ", "oe")};
    for (const std::string& word : words) {
      const bool is_known = std::any_of(found.begin(), found.end(),
                                        [&](const Spelling& other) { return other.word == word; });
      // Another way of writing one word keeps the corpus's spelling, so it is not joined.
      const bool is_variant =
          (word != text || is_rereading_) && (kind == Kind::kWhole || kind == Kind::kUnspaced);
      if (!word.empty() && !is_known)
        found.push_back({word, is_variant ? Kind::kOptional : kind, alternative_ == 0});
    }
  }

  void add_whole(const std::string& text) {
    const std::string spaced = replace_all(replace_all(text, "_", " "), "'", "' ");
    const auto words = split_at_spaces(spaced);
    const auto is_particle = [](const std::string& word) {
      return count_characters(word) <= 2 && !has_unspaced(word);
    };
    if (is_verb_ && words.size() == 2 && is_particle(words[0]) != is_particle(words[1])) {
      add(text, Kind::kOptional);  // `se cogner`, whose pronoun varies
      return add(words[is_particle(words[0]) ? 1 : 0], Kind::kOptional);
    }
    const bool has_parts = text.find_first_of(" _-") != std::string::npos;
    // Two kana in a row are too often two particles.
    const bool may_be_segmented =
        has_unspaced(text) && count_characters(text) > (has_han(text) ? 1 : 2);
    add(text, has_parts ? Kind::kPhrase : may_be_segmented ? Kind::kUnspaced : Kind::kWhole);
    // Some forms have underscores for both slashes and spaces.
    if (text.find('_') == std::string::npos) return;
    for (const std::string_view part : split(text, '_')) add(std::string(part), Kind::kGuess);
  }

  /// What follows a slash may be another word, another ending, or another last word.
  void add_later(const std::string& text, const std::string& first, bool is_capitalised) {
    const std::size_t length = count_characters(text);
    const std::size_t last_space = first.rfind(' ');
    const auto words = split_at_spaces(text);
    if (words.size() > 1 && std::find(words.begin(), words.end(), first) != words.end()) {
      return;  // `try/try to`: it is counted already
    }
    if (last_space != std::string::npos && words.size() == 1 && !has_unspaced(first)) {
      add(first.substr(0, last_space + 1) + text, Kind::kPhrase);
      return add(text, Kind::kGuess);
    }
    // One Chinese character has many senses, so it is not joined to another word unseen.
    if (length == 1 && has_unspaced(text) && !is_function_word_) return add(text, Kind::kPiece);
    if (length >= count_characters(first) || length > (has_unspaced(text) ? 1 : 3) ||
        is_capitalised)
      return add_whole(text);
    if (has_unspaced(text)) return add(text, Kind::kPiece);
    for (const std::string& word : with_ending(first, text)) add(word, Kind::kWhole);
    if (length > 1) add(text, length == 2 ? Kind::kPiece : Kind::kWhole);
  }

  bool is_verb_;
  bool is_function_word_;
  bool is_rereading_ = false;
  std::size_t alternative_ = 0;
};

}  // namespace

std::vector<Spelling> spellings(std::string_view item, std::string_view lexical_class) {
  Speller speller(lexical_class);
  // Norms do not name their language, and a capital I is another letter in Turkish.
  if (item.find("ı") == std::string_view::npos) speller.read(item, "");
  if (speller.found.empty() || (item.size() > 1 && item.find('I') != std::string_view::npos))
    speller.read(item, "tur");
  if (speller.found.empty()) speller.found.push_back({normalise(item)});
  return speller.found;
}

std::vector<Spelling> spellings_as_given(std::string_view words) {
  const std::string whole = normalise(trim(words));
  std::vector<Spelling> found = {{whole}};
  for (const std::string_view word : split(words, '/')) {
    for (Spelling& spelling : spellings(word)) {
      if (!word.empty() && spelling.word != whole) found.push_back(std::move(spelling));
    }
  }
  return found;
}

}  // namespace lexigrow
