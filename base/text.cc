#include "base/text.h"

#include <absl/strings/charconv.h>
#include <fmt/format.h>
#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "base/error.h"

namespace lexigrow {
namespace {

constexpr bool is_wide(char c) { return static_cast<unsigned char>(c) >= 0x80; }

/// ASCII without NUL, which marks UTF-16. No early exit, so that the loop is vectorised.
bool is_plain(std::string_view text) {
  unsigned char seen = 0;
  for (const char c : text) seen |= static_cast<unsigned char>(c | (c - 1));
  return seen < 0x80;
}

}  // namespace

std::string_view trim(std::string_view text) {
  static constexpr std::array<std::string_view, 3> kInvisible = {"\u00A0", "\u200B",
                                                                 kByteOrderMark};
  for (std::size_t before = 0; before != text.size();) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    if (text.empty() || !(is_wide(text.front()) || is_wide(text.back()))) break;
    before = text.size();
    for (const std::string_view mark : kInvisible) {
      if (text.starts_with(mark)) text.remove_prefix(mark.size());
      if (text.ends_with(mark)) text.remove_suffix(mark.size());
    }
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.push_back(trim(text.substr(0, end)));
  }
  return pieces;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string normalise(std::string_view text, const std::string& language) {
  std::string result;
  if (is_plain(text) && (language.empty() || text.find('I') == std::string_view::npos)) {
    result = text;
    for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return result;
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2& nfc = *icu::Normalizer2::getNFCInstance(status);
  auto lower = nfc.normalize(icu::UnicodeString::fromUTF8(text), status);
  lower.findAndReplace(u"İ", u"i");  // which other languages' rules would leave with a second dot
  lower.toLower(language.empty() ? icu::Locale::getRoot() : icu::Locale(language.c_str()));
  return nfc.normalize(lower, status).toUTF8String(result);
}

bool starts_with_capital(std::string_view text) {
  std::size_t at = 0;
  return !text.empty() && u_isupper(next_character(text, at)) != 0;
}

std::string language_code(std::string_view written) {
  const std::string code = normalise(trim(written));
  const std::string longer = code.size() == 2 ? icu::Locale(code.c_str()).getISO3Language() : "";
  return longer.empty() ? code : longer;
}

bool is_listed(const std::vector<std::string>& names, std::string_view name) {
  const std::string wanted = normalise(name);
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& listed) { return normalise(listed) == wanted; });
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* const end = text.data() + text.size();
  // Most are whole, and those are read several times as fast.
  if (std::uint32_t whole = 0;
      std::from_chars(text.data(), end, whole) == std::from_chars_result{end, {}})
    return whole;
  if (text.find_first_of("xX") != std::string_view::npos) return std::nullopt;  // no hexadecimal
  double value = 0;
  const auto [stop, error] = absl::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

int next_character(std::string_view text, std::size_t& at) {
  UChar32 character = 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  U8_NEXT(bytes, at, text.size(), character);
  return character;
}

bool is_valid_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (next_character(text, at) <= 0) return false;
  }
  return true;
}

std::size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return !U8_IS_TRAIL(c); });
}

bool Encoding::is_utf8() const { return ucnv_compareNames(name.c_str(), "UTF-8") == 0; }

bool Encoding::is_known() const {
  UErrorCode status = U_ZERO_ERROR;
  return !name.empty() && icu::LocalUConverterPointer(ucnv_open(name.c_str(), &status)).isValid();
}

std::string Encoding::to_utf8(std::string_view bytes, const std::string& file) const {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  const icu::UnicodeString text(bytes.data(), static_cast<std::int32_t>(bytes.size()),
                                converter.getAlias(), status);
  if (U_FAILURE(status) != 0) {
    throw DataError(fmt::format("{}: the text is not {}; correct {}", file, name, setting));
  }
  std::string result;
  return text.toUTF8String(result);
}

void Encoding::require_utf8(std::string_view text, const std::string& file,
                            std::size_t first_line) const {
  constexpr std::size_t kStride = 256;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t stop = std::min(text.size(), at + kStride);
    if (is_plain(text.substr(at, kStride))) at = stop;
    while (at < stop) {
      const std::size_t start = at;
      if (next_character(text, at) > 0) continue;
      throw DataError(
          file, first_line + std::count(text.begin(), text.begin() + start, '\n'),
          fmt::format("the text is not UTF-8; save it as UTF-8, or name its encoding, as in --set "
                      "{}=windows-1252 (or UTF-16, macintosh, ...)",
                      setting));
    }
  }
}

bool looks_like_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(cell[first]) != std::string_view::npos;
}

}  // namespace lexigrow
