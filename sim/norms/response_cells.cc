#include "sim/norms/response_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lexigrow {
namespace {

/// In months. No checklist is for older children.
constexpr int kOldestChild = 216;

}  // namespace

std::optional<Answer> parse_answer(const TableReader& table, Column column, bool is_flag) {
  using enum Answer;
  static constexpr std::array<std::pair<std::string_view, Answer>, 15> kAnswers = {
      {{"produces", kProduces},
       {"understands", kUnderstands},
       {"true", kYes},
       {"false", kNo},
       {"1", kYes},
       {"0", kNo},
       {"1.0", kYes},
       {"0.0", kNo},
       {"yes", kYes},
       {"no", kNo},
       {"x", kYes},
       {"says", kProduces},
       {"understands and says", kProduces},
       {"na", kBlank},
       {"n/a", kBlank}}};
  const std::string_view value = table.text(column);
  if (value.empty()) return is_flag || table.is_na(column) ? kBlank : kNo;
  for (const auto& [written, answer] : kAnswers) {
    if (std::equal(written.begin(), written.end(), value.begin(), value.end(),
                   [](char lower, char c) { return c == lower || (c >= 'A' && c + 32 == lower); }))
      return answer;
  }
  return std::nullopt;
}

std::optional<double> read_proportion(const TableReader& table, Column column) {
  std::string cell(table.text(column));
  std::optional<double> value;
  if (cell.ends_with('%')) {
    std::replace(cell.begin(), cell.end(), ',', '.');
    value = parse_number(trim(std::string_view(cell).substr(0, cell.size() - 1)));
  }
  value = value ? *value / 100 : table.number(column);
  if (value && (*value < 0 || *value > 1)) {
    table.fail(column, "is not a proportion from 0 to 1; divide percentages by 100");
  }
  return value;
}

Column age_column(const TableReader& table) { return table.column({"age", "age_months"}); }

Column form_id_column(const TableReader& table) {
  return table.column({"data_id", "administration_id"});
}

RowAges::RowAges(const TableReader& table)
    : table_(table), age_(age_column(table)), completed_(table.column({"completed"})) {}

std::optional<int> RowAges::of_row() {
  if (completed_ && parse_answer(table_, completed_, true) == Answer::kNo) {
    ++unfinished_;
    return std::nullopt;
  }
  const auto months = table_.number(age_);
  if (months && *months < 0)
    table_.fail(age_, "is not an age in months; leave the cell empty if the age is unknown");
  if (months && *months > kOldestChild && *months != 999)
    table_.fail(age_,
                "is not a child's age in months; convert it, or leave the cell empty if the age is "
                "unknown");
  if (months && *months <= kOldestChild) return static_cast<int>(*months);
  ++(months ? placeholders_ : incomplete_);
  return std::nullopt;
}

void RowAges::write_notes(std::vector<std::string>& notes) const {
  for (const auto& [rows, reason] :
       {std::pair(incomplete_, "have no age or no response"),
        std::pair(unfinished_, "are of forms that were not completed"),
        std::pair(placeholders_, "have the age 999, which marks a form that was never opened")}) {
    if (rows > 0)
      notes.push_back(fmt::format("{}: {} rows {}, and are left out", table_.name(), rows, reason));
  }
}

}  // namespace lexigrow
