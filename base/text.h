#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lexigrow {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Removes blanks, no-break spaces and zero-width marks from both ends.
std::string_view trim(std::string_view text);

/// The trimmed pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Calls `visit` with each run of non-blank bytes.
template <class Visit>
void for_each_word(std::string_view text, Visit&& visit) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && !is_blank(text[at])) ++at;
    if (at > start) visit(std::string_view(&text[start], at - start));
  }
}

std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// Lower case in NFC: the one spelling under which words and labels are compared.
/// `language` is an ISO 639 code: in Turkish and Azeri, I is the capital of ı.
std::string normalise(std::string_view text, const std::string& language = {});

bool starts_with_capital(std::string_view text);

/// The three-letter code that CHAT uses, also from a two-letter one.
std::string language_code(std::string_view written);

/// Whether one of `names` is `name`, ignoring case.
bool is_listed(const std::vector<std::string>& names, std::string_view name);

/// The number that is the whole of `text`, if it is one and finite.
std::optional<double> parse_number(std::string_view text);

/// The character that starts at `at`, which moves past it. Negative for bytes that are not UTF-8.
int next_character(std::string_view text, std::size_t& at);

/// Calls `visit(bytes, character, the one before, the one after)`; beyond the ends those are 0.
template <class Visit>
void for_each_character(std::string_view text, Visit&& visit) {
  int before = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const int character = next_character(text, at);
    std::size_t next = at;
    visit(text.substr(start, at - start), character, before,
          at < text.size() ? next_character(text, next) : 0);
    before = character;
  }
}

bool is_valid_utf8(std::string_view text);

std::size_t count_characters(std::string_view text);

/// How a file's bytes become text, and the setting through which the user says so.
struct Encoding {
  std::string name = "UTF-8";
  std::string setting;

  [[nodiscard]] bool is_utf8() const;
  [[nodiscard]] bool is_known() const;
  /// Throws DataError if `bytes` are not in this encoding.
  [[nodiscard]] std::string to_utf8(std::string_view bytes, const std::string& file) const;
  /// Throws DataError, with the line, unless `text` is UTF-8. It starts on `first_line` of `file`.
  void require_utf8(std::string_view text, const std::string& file, std::size_t first_line) const;
};

/// Whether a spreadsheet would run this cell as a formula, now or once its leading apostrophes are
/// gone. Writers put an apostrophe before such a cell and the table reader removes it.
bool looks_like_formula(std::string_view cell);
inline std::string_view without_guard(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') && looks_like_formula(cell) ? 1 : 0);
}

}  // namespace lexigrow
