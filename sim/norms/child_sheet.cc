#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "sim/norms/checklist.h"
#include "sim/norms/layout.h"
#include "sim/norms/spelling.h"

namespace lexigrow {
namespace {

/// Columns about the child may hold 0 and 1, or TRUE and FALSE, as items do.
bool is_about_child(const std::string& name) {
  return name.ends_with("_id") || name.ends_with("_unused") ||
         is_listed({"", "x", "id", "age", "age_months", "sex", "gender", "birth_order",
                    "is_norming", "completed", "production", "comprehension"},
                   name);
}

/// Web-CDI writes `ice_cream` and `fish.animal`. R's read.csv makes `ice.cream` and
/// `fish..animal.`.
std::string item_name(std::string heading, bool is_web_cdi) {
  const std::size_t sense = heading.find(is_web_cdi ? "." : "..");
  if (sense != std::string::npos) {
    if (heading.ends_with('.')) heading.pop_back();
    heading.replace(sense, is_web_cdi ? 1 : 2, " (") += ')';
  }
  return std::string(trim(replace_all(heading, is_web_cdi ? "_" : ".", " ")));
}

class ChildSheet : public Layout {
 public:
  ChildSheet(const TableReader& table, const NormsOptions& options)
      : table_(table), id_(form_id_column(table)), ages_(table), checklist_(options) {
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
      if (column != id_ && column != age_column(table))
        (is_about_child(table.columns()[column]) ? others_ : columns_).push_back({column});
    }
  }

  void take_row() override {
    if (table_.looks_like_total()) table_.fail(kTotalRow);
    const auto months = ages_.of_row();
    if (!months) return;
    children_.emplace_back(table_.text(id_), *months);
    for (Cells& cells : columns_) cells.take(table_);
    for (Cells& cells : others_) cells.take(table_);
  }

  void finish(NormsFile& file) override {
    const bool has_words = keep_items(file);
    const bool is_web_cdi = table_.column({"administration_id"}).has_value();
    const bool is_mangled =
        is_web_cdi || std::none_of(columns_.begin(), columns_.end(), [&](const Cells& cells) {
          return table_.headings()[cells.column].find_first_of(" (/") != std::string::npos;
        });
    std::vector<std::pair<std::size_t, const Cells*>> entries;
    for (const Cells& cells : columns_) {
      const std::string& heading = table_.headings()[cells.column];
      Item item{is_mangled ? item_name(heading, is_web_cdi) : heading};
      // Web-CDI also has whole sentences that a child may understand.
      if (is_web_cdi && item.name.find(' ') != std::string::npos && !cells.has(Answer::kProduces) &&
          cells.has(Answer::kUnderstands))
        continue;
      item.spellings = spellings(item.name);
      entries.emplace_back(checklist_.add_item(std::move(item), ""), &cells);
    }
    for (std::size_t row = 0; row < children_.size() && !entries.empty(); ++row) {
      checklist_.add_child(children_[row].first, children_[row].second, entries.front().first);
      for (const auto& [entry, cells] : entries)
        checklist_.add(entry, row, cells->values[cells->rows[row]].answer);
    }
    ages_.write_notes(file.notes);
    if (!has_words)
      file.notes.push_back(
          file.path +
          " does not say which measure it holds, so it is taken to be that of norms.measure");
    checklist_.fit(file, about_children());
  }

 private:
  /// A column, with each of its different values once.
  struct Cells {
    struct Value {
      std::string text;
      Answer answer;
      bool is_count;  // a number other than 0 and 1
    };

    std::size_t column;
    std::vector<Value> values = {};
    absl::flat_hash_map<std::string, std::uint32_t> places = {};
    std::vector<std::uint32_t> rows = {};  // places in `values`
    std::size_t counts = 0;
    std::optional<DataError> fault = {};  // of its first cell that is no response

    void take(const TableReader& table) {
      const std::string_view text = table.text(column);
      const auto [place, is_new] =
          places.try_emplace(absl::string_view(text.data(), text.size()), values.size());
      if (is_new) {
        const auto said = parse_answer(table, column, true);
        values.push_back(
            {std::string(text), said.value_or(Answer::kBlank), !said && parse_number(text)});
        if (!said && !fault) {
          fault = DataError(
              table.name(), table.line(),
              fmt::format("{} '{:.40}' {}", table.headings()[column], text, kNotAResponse));
        }
      }
      counts += values[rows.emplace_back(place->second)].is_count ? 1 : 0;
    }
    [[nodiscard]] bool has(Answer answer) const {
      return std::any_of(values.begin(), values.end(),
                         [&](const Value& value) { return value.answer == answer; });
    }
    [[nodiscard]] bool has_word() const {
      return has(Answer::kProduces) || has(Answer::kUnderstands);
    }
    [[nodiscard]] bool has_flag() const { return has(Answer::kYes) || has(Answer::kNo); }
  };

  /// A column with no value, or with no heading, says nothing about the children.
  std::vector<Forms::About> about_children() {
    std::sort(others_.begin(), others_.end(),
              [](const Cells& a, const Cells& b) { return a.column < b.column; });
    std::vector<Forms::About> about;
    for (const Cells& cells : others_) {
      const std::string& name = table_.columns()[cells.column];
      if (name.empty() || (cells.values.size() == 1 && cells.values.front().text.empty())) continue;
      about.push_back({name});
      for (const std::uint32_t place : cells.rows)
        about.back().values.push_back(cells.values[place].text);
    }
    return about;
  }

  /// Leaves the columns that are items. Returns whether their responses are words such as
  /// `produces`, in which case a column of flags is about the child.
  bool keep_items(NormsFile& file) {
    const bool has_words = std::any_of(columns_.begin(), columns_.end(),
                                       [](const Cells& cells) { return cells.has_word(); });
    std::vector<std::string> others;
    const auto pass_over = [&](const auto& is_other) {
      for (const Cells& cells : columns_) {
        if (is_other(cells))
          others.push_back(table_.headings()[others_.emplace_back(cells).column]);
      }
      std::erase_if(columns_, is_other);
    };
    pass_over(
        [&](const Cells& cells) { return has_words ? !cells.has_word() : !cells.has_flag(); });
    // A count such as the number of siblings is no item, unless most columns are like that.
    const auto is_count = [](const Cells& cells) { return 10 * cells.counts > cells.rows.size(); };
    if (2 * std::count_if(columns_.begin(), columns_.end(), is_count) < std::ssize(columns_))
      pass_over(is_count);
    if (!others.empty()) {
      file.notes.push_back(
          fmt::format("{}: {} of its columns do not hold responses, so they are no items: {:.200}",
                      file.path, others.size(), fmt::format("{}", fmt::join(others, ", "))));
    }
    for (const Cells& cells : columns_) {
      if (cells.fault) throw DataError(*cells.fault);
    }
    if (!columns_.empty()) return has_words;
    throw DataError(fmt::format(
        "{} has no items: no column holds responses, such as produces or 1. Its columns are: {}",
        file.path, table_.list_headings()));
  }

  const TableReader& table_;
  Column id_;
  RowAges ages_;
  Checklist checklist_;
  std::vector<std::pair<std::string, int>> children_;  // each row's id and age
  std::vector<Cells> columns_;                         // that may be items
  std::vector<Cells> others_;
};

}  // namespace

std::unique_ptr<Layout> child_sheet(const TableReader& table, const NormsOptions& options) {
  return std::make_unique<ChildSheet>(table, options);
}

}  // namespace lexigrow
