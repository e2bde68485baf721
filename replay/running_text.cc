#include "replay/running_text.h"

#include <unicode/uchar.h>

#include "base/text.h"
#include "replay/chat_words.h"

namespace lexigrow {
namespace {

bool is_space(int character) { return u_isUWhiteSpace(character) != 0 || character == U'\u200B'; }

bool is_of_a_word(int character) {
  return (U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
}

/// By Unicode's rules for word boundaries, and as compounds are hyphenated.
bool stands_within_word(int character, int before, int after) {
  if (!is_of_a_word(before) || !is_of_a_word(after) || is_unspaced(before) || is_unspaced(after))
    return false;
  const int kind = u_getIntPropertyValue(character, UCHAR_WORD_BREAK);
  if (kind == U_WB_MIDNUM) return u_isdigit(before) != 0 && u_isdigit(after) != 0;
  return kind == U_WB_MIDLETTER || kind == U_WB_MIDNUMLET ||
         (u_charType(character) == U_DASH_PUNCTUATION && character != U'—');
}

}  // namespace

bool is_unspaced(int character) {
  const int kind = u_getIntPropertyValue(character, UCHAR_LINE_BREAK);
  return u_isalpha(character) != 0 && (kind == U_LB_IDEOGRAPHIC || kind == U_LB_COMPLEX_CONTEXT ||
                                       kind == U_LB_CONDITIONAL_JAPANESE_STARTER);
}

bool parts_words(int character, int before, int after) {
  if (character < 0x80 || character == U'’') return false;
  // Hebrew's geresh is punctuation that Unicode counts among the letters.
  const bool is_punctuation = u_ispunct(character) != 0 &&
                              u_getIntPropertyValue(character, UCHAR_WORD_BREAK) != U_WB_ALETTER;
  return is_space(character) || (is_punctuation && !stands_within_word(character, before, after));
}

bool is_layout_mark(int character) {
  return u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) != 0 || character == U'\u00AD' ||
         character == U'\u2060' || character == U'\uFEFF';
}

std::vector<std::string> plain_words(std::string_view text) {
  constexpr std::string_view kAsciiPunctuation = ".,;:!?()[]{}\"";
  std::vector<std::string> words(1);
  bool quoting = false;
  for_each_character(text, [&](std::string_view bytes, int character, int before, int after) {
    const bool is_ascii_break = bytes.size() == 1 &&
                                kAsciiPunctuation.find(bytes) != std::string_view::npos &&
                                !stands_within_word(character, before, after);
    const bool ends_quote = character == U'’' && quoting && !is_of_a_word(after);
    const bool joins_compound =
        (character == '+' || character == '_') && before != 0 && u_isdigit(before) == 0;
    quoting = quoting || character == U'‘';
    if (is_ascii_break || ends_quote || parts_words(character, before, after)) {
      words.emplace_back();
    } else if (!joins_compound && !is_layout_mark(character)) {
      words.back() += character == U'’' ? "'" : bytes;
    }
  });
  std::erase_if(words, [](const std::string& word) {
    return word.find_first_not_of("-'") == std::string::npos || is_unintelligible(word);
  });
  return words;
}

std::vector<std::string> split_at_spaces(std::string_view text) {
  std::vector<std::string> pieces(1);
  for_each_character(text, [&](std::string_view bytes, int character, int, int) {
    if (is_space(character)) {
      pieces.emplace_back();
    } else {
      pieces.back() += bytes;
    }
  });
  std::erase(pieces, "");
  return pieces;
}

}  // namespace lexigrow
