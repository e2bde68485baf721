#include "base/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/text.h"

namespace lexigrow {
namespace {

bool is_unsafe(int c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x202A && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::string for_terminal(std::string_view text, std::string_view allowed) {
  std::string safe;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const bool unsafe =
        is_unsafe(next_character(text, at)) && allowed.find(text[start]) == std::string_view::npos;
    for (const char byte : text.substr(start, at - start)) {
      if (unsafe) {
        safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
      } else {
        safe += byte;
      }
    }
  }
  return safe;
}

std::string for_markup(std::string_view text) {
  std::string safe;
  for (const char c : for_terminal(text)) {  // XML has no way to hold control characters
    if (c == '&' || c == '<' || c == '>' || c == '"') {
      safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&quot;";
    } else {
      safe += c;
    }
  }
  return safe;
}

std::string for_shell(const std::vector<std::string>& arguments) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./=,:+@").find(c) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& argument : arguments) {
    if (!line.empty()) line += ' ';
    if (!argument.empty() && std::all_of(argument.begin(), argument.end(), is_plain)) {
      line += argument;
      continue;
    }
    line += '\'';
    for (const char c : argument) line += c == '\'' ? std::string("'\\''") : std::string(1, c);
    line += '\'';
  }
  return line;
}

}  // namespace lexigrow
