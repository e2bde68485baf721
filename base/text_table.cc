#include "base/text_table.h"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/escape.h"
#include "base/text.h"

namespace lexigrow {
namespace {

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) {
    const int character = next_character(text, at);
    const int east_asian = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    if (u_charType(character) == U_NON_SPACING_MARK) continue;
    width += east_asian == U_EA_WIDE || east_asian == U_EA_FULLWIDTH ? 2 : 1;
  }
  return width;
}

}  // namespace

bool TextTable::is_numeric(std::size_t column) const {
  return std::all_of(rows.begin(), rows.end(), [&](const auto& row) { return row[column].number; });
}

std::string TextTable::render() const {
  std::vector<std::vector<std::string>> lines;
  if (!header.empty()) lines.push_back(header);
  for (const auto& row : rows) {
    lines.emplace_back();
    for (const Cell& cell : row) lines.back().push_back(cell.text);
  }
  std::vector<std::size_t> widths(lines.empty() ? 0 : lines.front().size());
  std::vector<bool> to_right;
  for (std::size_t column = 0; column < widths.size(); ++column) {
    to_right.push_back(is_numeric(column));
    for (auto& line : lines) {
      line[column] = for_terminal(line[column]);
      widths[column] = std::max(widths[column], display_width(line[column]));
    }
  }
  std::string text = title.empty() ? "" : for_terminal(title) + "\n";
  for (const auto& line : lines) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const std::string padding(widths[column] - display_width(line[column]), ' ');
      text.append("  ").append(to_right[column] ? padding + line[column] : line[column] + padding);
    }
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

std::string fixed(double number, int decimals) {
  if (std::isnan(number)) return "-";
  const std::string text = fmt::format("{:.{}f}", number, decimals);
  return text.find_first_not_of("-0.") == std::string::npos ? fmt::format("{:.{}f}", 0.0, decimals)
                                                            : text;
}

std::string with_commas(double number) {
  std::string digits = fixed(number, 0);
  for (std::size_t at = digits.size(); at > 3 && is_digit(digits[at - 4]); at -= 3) {
    digits.insert(at - 3, 1, ',');
  }
  return digits;
}

std::string sparkline(std::span<const double> values) {
  static constexpr std::array<const char*, 8> kBlocks = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const double value : values) {
    low = std::fmin(low, value);
    high = std::fmax(high, value);
  }
  std::string line;
  for (const double value : values) {
    const double height = high > low ? (value - low) / (high - low) : 0;
    line += std::isnan(value) ? " " : kBlocks[std::lround(height * (kBlocks.size() - 1))];
  }
  return line;
}

}  // namespace lexigrow
