#include "io/csv_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace lexigrow {
namespace {

template <class Number>
void append_number(std::string& line, Number number) {
  std::array<char, 32> digits;
  line.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

bool is_whole(double number) { return std::abs(number) < 1e15 && number == std::trunc(number); }

}  // namespace

CsvWriter::CsvWriter(const std::filesystem::path& path, const std::vector<std::string>& header,
                     bool synthetic, char delimiter)
    : file_(path), synthetic_(synthetic), delimiter_(delimiter) {
  for (const std::string& name : header) cell(name);
  if (synthetic) cell("data");
  line_.back() = '\n';
  file_.write(std::exchange(line_, {}));
}

void CsvWriter::cell(std::string_view text) {
  // A semicolon or tab is quoted too, since some spreadsheets split at them.
  const bool quoted =
      text == "NA" || std::any_of(text.begin(), text.end(), [&](char c) {
        return c == delimiter_ || c == '"' || c == ';' || c == '\t' || c == '\n' || c == '\r';
      });
  if (quoted) line_ += '"';
  if (looks_like_formula(text)) line_ += '\'';
  if (quoted) {
    for (const char c : text) line_.append(c == '"' ? 2 : 1, c);
    line_ += '"';
  } else {
    line_ += text;
  }
  line_ += delimiter_;
}

void CsvWriter::cell(double number) {
  if (is_whole(number)) return whole_cell(static_cast<std::int64_t>(number));
  if (std::isfinite(number)) append_number(line_, number);
  line_ += delimiter_;
}

void CsvWriter::cell(float number) {
  if (is_whole(number) || !std::isfinite(number)) return cell(static_cast<double>(number));
  append_number(line_, number);
  line_ += delimiter_;
}

void CsvWriter::whole_cell(std::int64_t number) {
  append_number(line_, number);
  line_ += delimiter_;
}

void CsvWriter::end_row() {
  if (synthetic_) cell("synthetic");
  line_.back() = '\n';
  file_.write(line_);
  line_.clear();
}

}  // namespace lexigrow
