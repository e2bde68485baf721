#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lexigrow {

/// With `decimals` places; "-" for NaN.
std::string fixed(double number, int decimals);

/// As in 12,055,387.
std::string with_commas(double number);

/// One block character per value, and a space for NaN.
std::string sparkline(std::span<const double> values);

/// Text, or a number with the text that people see for it.
struct Cell {
  Cell() = default;
  // NOLINTBEGIN(google-explicit-constructor): rows are written as plain lists
  Cell(std::string words) : text(std::move(words)) {}
  Cell(const char* words) : text(words) {}
  // NOLINTEND(google-explicit-constructor)
  Cell(double value, int decimals)
      : text(decimals == 0 ? with_commas(value) : fixed(value, decimals)), number(value) {}

  std::string text;
  std::optional<double> number;
};

template <class Number>
Cell count_cell(Number count) {
  return {static_cast<double>(count), 0};
}

/// Rows and columns for people to read, in a terminal or on a page.
struct TextTable {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<Cell>> rows;

  [[nodiscard]] bool is_numeric(std::size_t column) const;
  /// Aligned for a terminal, and safe to print there. An empty title or header is left out.
  [[nodiscard]] std::string render() const;
};

}  // namespace lexigrow
