#include "io/table_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "io/input_limits.h"

namespace lexigrow {
namespace {

constexpr std::size_t kTitleLines = 50;

/// Whether `mark` could separate thousands here, as in 1,234.
bool could_group_thousands(std::string_view number, char mark) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const std::size_t at = number.find(mark);
  return at >= 1 && at <= 3 && number.size() == at + 4 && number.front() != '0' &&
         std::all_of(number.begin() + at + 1, number.end(), is_digit);
}

}  // namespace

std::string column_name(std::string_view written) {
  std::string spaced = normalise(written);
  for (char& c : spaced) c = c == '.' || c == '-' ? ' ' : c;
  std::string name;
  for_each_word(spaced,
                [&](std::string_view word) { name.append(name.empty() ? "" : "_").append(word); });
  return name;
}

bool TableReader::find_header(const std::function<bool()>& is_header) {
  auto likeliest = std::tuple(columns_, headings_, std::size_t{1});
  // A line under a full one of as many cells is a row of data, and never the header.
  std::map<char, std::size_t> full_above;
  for (std::size_t tried = 0; tried < kTitleLines;) {
    const auto line = lines_.next();
    if (!line) break;
    if (trim(*line).empty()) continue;
    ++tried;
    line_ = lines_.number();
    for (const char delimiter : {'\t', ';', ',', '|'}) {
      delimiter_ = delimiter;
      if (!split_row(*line, false) || full_above[delimiter] == cells_.size()) continue;
      take_row_as_header();
      is_searching_ = true;
      const bool is_found = is_header();
      is_searching_ = false;
      if (is_found) {
        header_line_ = *line;
        return is_header();  // which now refuses a name that two columns have
      }
      if (columns_.size() > std::get<0>(likeliest).size()) likeliest = {columns_, headings_, line_};
      constexpr std::size_t kWiderThanTitles = 4;
      const bool is_full = !columns_.empty() && columns_.size() == cells_.size() &&
                           !is_listed({columns_.begin() + 1, columns_.end()}, "");
      full_above[delimiter] = is_full && cells_.size() >= kWiderThanTitles ? cells_.size() : 0;
    }
  }
  std::tie(columns_, headings_, line_) = likeliest;
  return false;
}

void TableReader::take_row_as_header() {
  columns_.clear();
  headings_.clear();
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    const std::string written = column_name(headings_.emplace_back(raw(cell)));
    columns_.push_back(written);
    for (const auto& [name, heading] : names_) {
      if (written == column_name(heading)) columns_.back() = name;
    }
  }
  // A column that the user has named takes the place of one that had the name already.
  for (const auto& [name, heading] : names_) {
    const auto is_named = [&, heading = heading](const std::string& one) {
      return column_name(one) == column_name(heading);
    };
    if (std::none_of(headings_.begin(), headings_.end(), is_named)) continue;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i] == name && !is_named(headings_[i])) columns_[i] += "_unused";
    }
  }
  while (!columns_.empty() && columns_.back().empty()) columns_.pop_back();
  headings_.resize(columns_.size());
}

std::string TableReader::list_headings() const {
  constexpr std::size_t kMostListed = 20;
  const std::size_t listed = std::min(headings_.size(), kMostListed);
  return fmt::format(
      "{:.400}{}",
      fmt::format("{}", fmt::join(headings_.begin(), headings_.begin() + listed, ", ")),
      listed < headings_.size() ? fmt::format(" and {} more", headings_.size() - listed) : "");
}

void TableReader::erase_found(ColumnNames& names) const {
  for (const std::string& heading : headings_)
    std::erase_if(names, [&](const auto& entry) {
      return column_name(entry.second) == column_name(heading);
    });
}

void refuse_unfound(const ColumnNames& names, const char* setting) {
  if (names.empty()) return;
  throw DataError(fmt::format("{} gives '{}' for {}, but no table has a column with that heading",
                              setting, names.begin()->second, names.begin()->first));
}

Column TableReader::column(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const auto found = std::find(columns_.begin(), columns_.end(), name);
    if (found == columns_.end()) continue;
    if (!is_searching_ && std::find(found + 1, columns_.end(), name) != columns_.end()) {
      fail(fmt::format("two columns are named {}; rename or delete one", name));
    }
    return found - columns_.begin();
  }
  return std::nullopt;
}

/// Appends a quoted cell to row_. `line` starts after the opening quote, and is left after the
/// closing one.
bool TableReader::read_quoted(std::string_view& line, bool may_continue) {
  while (true) {
    const std::size_t quote = line.find('"');
    row_.append(line.substr(0, quote));
    if (quote != std::string_view::npos) {
      line.remove_prefix(quote + 1);
      if (!line.starts_with('"')) return true;
      row_ += '"';
      line.remove_prefix(1);
      continue;
    }
    const auto more =
        may_continue && row_.size() <= limits::kLineBytes ? lines_.next() : std::nullopt;
    if (!more) return false;
    row_ += '\n';
    line = *more;
  }
}

namespace {

std::size_t common_prefix(std::string_view a, std::string_view b) {
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t size = 0;
  while (size + 8 <= most && std::memcmp(&a[size], &b[size], 8) == 0) size += 8;
  while (size < most && a[size] == b[size]) ++size;
  return size;
}

}  // namespace

bool TableReader::split_row(std::string_view line, bool may_continue) {
  const bool was_plain = std::exchange(is_plain_, line.find('"') == std::string_view::npos);
  if (is_plain_) {  // most rows, and one copy serves all their cells
    // A row of speech starts as the one before did, and those cells need not be found again.
    const std::size_t common = was_plain ? common_prefix(row_, line) : 0;
    while (!cells_.empty() && cells_.back().start + cells_.back().size >= common) cells_.pop_back();
    unchanged_ = std::min(unchanged_, cells_.size());
    row_ = line;
    for (std::size_t start = cells_.empty() ? 0 : cells_.back().start + cells_.back().size + 1,
                     end = 0;
         start <= line.size(); start = end + 1) {
      end = std::min(line.size(), line.find(delimiter_, start));
      cells_.push_back({start, end - start, false});
    }
    return true;
  }
  cells_.clear();
  unchanged_ = 0;
  row_.clear();
  for (std::size_t end = 0; end != std::string_view::npos; line.remove_prefix(end + 1)) {
    while (line.starts_with(' ')) line.remove_prefix(1);
    Cell cell{row_.size(), 0, line.starts_with('"')};
    if (cell.quoted) {
      line.remove_prefix(1);
      if (!read_quoted(line, may_continue)) return false;
    }
    end = line.find(delimiter_);
    if (!cell.quoted) {
      row_.append(line.substr(0, end));
    } else if (!trim(line.substr(0, end)).empty()) {
      return false;
    }
    cell.size = row_.size() - cell.start;
    cells_.push_back(cell);
  }
  return true;
}

std::string_view TableReader::raw(std::size_t cell) const {
  return trim(std::string_view(row_).substr(cells_[cell].start, cells_[cell].size));
}

std::pair<std::string_view, std::string_view> TableReader::cut_before(std::size_t column) const {
  if (!is_plain_) return {};
  const std::string_view line = row_;
  return {line.substr(0, cells_[column].start), line.substr(cells_[column].start)};
}

void TableReader::fit_row_to_header() {
  // R's write.table starts each row with a name for which the header has no column.
  if (!has_row_names_) {
    has_row_names_ = cells_.size() == columns_.size() + 1 && raw(0) == "1" &&
                     (cells_.front().quoted || !raw(columns_.size()).empty());
  }
  if (*has_row_names_) {
    cells_.erase(cells_.begin());
    is_plain_ = false;
    unchanged_ = 0;
  }
  while (cells_.size() > columns_.size() && raw(cells_.size() - 1).empty()) cells_.pop_back();
  if (cells_.size() != columns_.size()) {
    fail(fmt::format(
        "the row has {} cells but the header has {}; {}", cells_.size(), columns_.size(),
        cells_.size() > columns_.size() ? "put quotes around a cell that holds the delimiter"
                                        : "complete the row, or delete it if it is a note"));
  }
}

bool TableReader::next() {
  unchanged_ = std::exchange(has_row_, true) ? cells_.size() : 0;
  is_plain_ = is_plain_ && unchanged_ > 0;
  while (const auto line = lines_.next()) {
    if (*line == header_line_ && columns_.size() > 1) continue;  // files joined end to end
    line_ = lines_.number();
    if (!split_row(*line, true)) {
      fail("a quoted cell does not end where it should; close the quote, and double any inside it");
    }
    std::size_t filled = 0;
    while (filled < cells_.size() && raw(filled).empty()) ++filled;
    if (filled == cells_.size()) continue;
    fit_row_to_header();
    return true;
  }
  // A spreadsheet that writes semicolons usually groups thousands with points.
  if (delimiter_ == ';' && point_.doubt && !point_.is_decimal) throw DataError(*point_.doubt);
  return false;
}

std::string_view TableReader::text(Column column) const {
  if (!column) return {};
  const std::string_view cell = raw(*column);
  if ((cell == "NA" && !cells_[*column].quoted) || cell == "#N/A") return {};
  return without_guard(cell);
}

void TableReader::note_mark(Column column, char written, Mark& mark, const Mark& other) const {
  if (!could_group_thousands(text(column), written)) {
    mark.is_decimal = true;
  } else if (!mark.doubt) {
    const char* const name = written == ',' ? "comma" : "point";
    mark.doubt.emplace(
        this->name(), line_,
        fmt::format("column {} holds '{}', which could have a decimal {} or a thousands separator; "
                    "write the file's numbers with no thousands separators",
                    columns_.at(column.value()), text(column), name));
  }
  const bool has_other = other.is_decimal || other.doubt || delimiter_ == written;
  if (mark.doubt && has_other) throw DataError(*mark.doubt);
  if (other.doubt) throw DataError(*other.doubt);
}

std::optional<double> TableReader::number(Column column) const {
  const std::string_view cell = text(column);
  if (cell.empty()) return std::nullopt;
  if (const auto value = parse_number(cell)) {
    if (cell.find('.') != std::string_view::npos) note_mark(column, '.', point_, comma_);
    return value;
  }
  if (is_listed({"NA", "N/A", "NaN", "NULL", "None", "<NA>", ".", "-"}, cell)) return std::nullopt;
  std::string pointed(cell);
  std::replace(pointed.begin(), pointed.end(), ',', '.');
  const auto value = parse_number(pointed);
  if (!value) fail(column, "is not a number; correct it or leave the cell empty");
  note_mark(column, ',', comma_, point_);
  return value;
}

std::optional<double> TableReader::count(Column column) const {
  const std::string_view cell = text(column);
  const auto value = number(column);
  if (value && (*value < 0 || *value != std::floor(*value) || could_group_thousands(cell, ',') ||
                could_group_thousands(cell, '.'))) {
    fail(column, "is not a count; write a whole number with no separators");
  }
  return value;
}

bool TableReader::looks_like_total() const {
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    if (raw(cell).empty()) continue;
    std::string_view label = raw(cell);
    if (label.ends_with(':')) label.remove_suffix(1);
    return starts_with_capital(label) &&
           is_listed({"total", "totals", "grand total", "sum", "average"}, label);
  }
  return false;
}

void TableReader::fail(const std::string& cause) const {
  throw DataError(name(), line_, looks_like_total() ? kTotalRow : cause);
}

void TableReader::fail(Column column, const std::string& cause) const {
  fail(fmt::format("column {} holds '{:.60}', which {}", columns_.at(column.value()), text(column),
                   cause));
}

}  // namespace lexigrow
