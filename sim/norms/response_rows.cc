#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "sim/norms/checklist.h"
#include "sim/norms/item_rows.h"
#include "sim/norms/layout.h"

namespace lexigrow {
namespace {

class ResponseRows : public Layout {
 public:
  ResponseRows(const TableReader& table, const NormsOptions& options)
      : table_(table),
        rows_(table, options, false),
        ages_(table),
        checklist_(options),
        form_id_(form_id_column(table)),
        age_(age_column(table)),
        known_(table.column({"num_true"})),
        share_(table.column({std::string("prop_") + options.measure_name()})),
        children_(table.column({"num_children", "n_children", "n", "total"})),
        unknown_(table.column({"num_false"})),
        value_(table.column({"value"})),
        flag_(table.column({options.measure_name()})),
        produces_(table.column({"produces"})),
        understands_(table.column({"understands"})),
        is_counted_(known_ || table.column({"prop_produces", "prop_understands"})) {
    if (is_counted_ && !children_ && !(known_ && unknown_))
      table.fail("counts and proportions need the column n_children or num_children");
    for (std::size_t column = 0; column < table.columns().size() && form_id_; ++column) {
      const std::string& name = table.columns()[column];
      if (column != form_id_ && column != age_ && !is_about_response(name))
        about_.push_back({{name}, column});
    }
    std::vector<Column> of_response = rows_.telling();
    of_response.insert(of_response.end(), {value_, flag_, produces_, understands_});
    for (const Column column : of_response)
      tail_start_ = std::min(tail_start_, column.value_or(SIZE_MAX));
  }

  void take_row() override {
    const auto [head, tail] = table_.cut_before(tail_start_);
    if (head == head_) {
      const auto known = tails_.find(absl::string_view(tail.data(), tail.size()));
      if (known != tails_.end() && checklist_.form_of(known->second.first) == std::get<2>(key_))
        return checklist_.add(known->second.first, child_, known->second.second);
    }
    head_.reset();
    const auto entry = entry_of_row();
    if (!entry) return;
    const auto months = ages_.of_row();
    if (!months) return;
    if (is_counted_) {
      if (const auto counted = tally()) return checklist_.add(*entry, *months, *counted);
      return ages_.count_incomplete();
    }
    if (table_.text(form_id_).empty()) return checklist_.add_anonymous(*entry, *months, answer());
    const std::size_t slips = slips_;
    const Answer given = answer();
    checklist_.add(*entry, child(*entry, *months), given);
    const Column last =
        std::max({form_id_, age_, about_.empty() ? Column() : about_.back().column});
    if (head.empty() || last >= tail_start_ || slips_ > slips) return;
    head_ = head;
    constexpr std::size_t kMostPerItem = 8;  // more, and the tails hold something else that varies
    if (tails_.size() < kMostPerItem * written_.size())
      tails_.try_emplace(std::string(tail), *entry, given);
  }

  void finish(NormsFile& file) override {
    ages_.write_notes(file.notes);
    rows_.finish(file);
    std::erase_if(about_, [&](const AboutChild& about) {
      return 2 * about.changes > children_by_key_.size();
    });
    for (const AboutChild& about : about_) {
      if (about.changes == 0) continue;
      file.notes.push_back(
          fmt::format("{}:{}: the column {} changes within one form, as it does in {} rows in all; "
                      "each form keeps its first value",
                      file.path, about.first_change, about.name, about.changes));
    }
    checklist_.fit(file, {about_.begin(), about_.end()});
  }

 private:
  /// A column that has so far had one value for each form, but for a few slips.
  struct AboutChild : Forms::About {
    Column column;
    std::size_t changes = 0;       // the rows that differ from their form's first
    std::size_t first_change = 0;  // its line
  };

  /// A way in which rows write an item. Most files list every child's items in one order.
  struct Written {
    ItemRows::Cells cells;
    std::size_t entry;
    std::size_t next = 0;  // the Written that last came after it
  };

  /// These may be the same on every row of a form, and are still not about the child.
  static bool is_about_response(const std::string& name) {
    return is_listed({"", "item_id", "item_kind", "type", "measure", "value", "produces",
                      "understands", "category", "lexical_category", "lexical_class",
                      "complexity_category", "uni_lemma", "english_gloss"},
                     name);
  }

  /// Nothing if the row is not about a word.
  std::optional<std::size_t> entry_of_row() {
    if (!written_.empty()) {
      for (const std::size_t likely : {written_[latest_].next, latest_}) {
        if (rows_.repeats(written_[likely].cells)) return written_[latest_ = likely].entry;
      }
    }
    if (!rows_.accepts_row()) return std::nullopt;
    const auto [known, is_new] = places_.try_emplace(rows_.cells(), written_.size());
    if (is_new) written_.push_back({known->first, find_or_add_entry()});
    written_[latest_].next = known->second;
    return written_[latest_ = known->second].entry;
  }

  std::size_t child(std::size_t entry, int months) {
    const std::string_view id = table_.text(form_id_);
    if (std::tuple(id, months, checklist_.form_of(entry)) != key_) {
      key_ = {std::string(id), months, checklist_.form_of(entry)};
      const auto [known, is_new] = children_by_key_.try_emplace(key_);
      if (is_new) {
        known->second = checklist_.add_child(id, months, entry);
        for (AboutChild& about : about_) about.values.emplace_back(table_.text(about.column));
      }
      child_ = known->second;
    }
    for (auto about = about_.begin(); about != about_.end();) {
      const bool differs = table_.text(about->column) != about->values[child_];
      slips_ += differs ? 1 : 0;
      if (differs && about->changes++ == 0) about->first_change = table_.line();
      constexpr std::size_t kMostSlips = 1000;  // beyond those, it is surely about the items
      about = about->changes > kMostSlips + about->values.size() ? about_.erase(about) : about + 1;
    }
    return child_;
  }

  /// wordbankr gives `value`, and flags that it has worked out from it.
  [[nodiscard]] Answer answer() const {
    const auto in = [&](Column column, bool is_flag) {
      const auto said = column ? parse_answer(table_, column, is_flag) : Answer::kBlank;
      if (!said) table_.fail(column, kNotAResponse);
      return *said;
    };
    const Answer value = in(value_, flag_.has_value());
    if (value != Answer::kBlank) return value;
    const bool only_understands =
        in(produces_, true) == Answer::kNo && in(understands_, true) == Answer::kYes;
    return only_understands ? Answer::kUnderstands : in(flag_, true);
  }

  [[nodiscard]] std::optional<Tally> tally() const {
    const auto other = table_.count(children_ ? children_ : unknown_);
    auto known = known_ ? table_.count(known_) : read_proportion(table_, share_);
    if (!known || !other) return std::nullopt;
    if (!known_) known = std::round(*known * *other);
    const Tally result{*known, children_ ? *other : *known + *other};
    if (result.known > result.children) table_.fail(known_, "is more than the number of children");
    if (result.children > 1e8) table_.fail("the row counts more than 100 million children");
    return result;
  }

  /// Rows may spell one item differently. Its id says so or, with none, its name and class.
  std::size_t find_or_add_entry() {
    Item item = rows_.item();
    const std::string identity =
        rows_.id().empty()
            ? replace_all(normalise(item.name), "\u00A0", " ") + "\n" + item.lexical_class
            : std::string(rows_.id()) + "\n" + item.spellings.front().word;
    const auto [known, is_new] = identities_.try_emplace(rows_.form() + "\n" + identity);
    if (is_new) known->second = checklist_.add_item(std::move(item), rows_.form(), rows_.id());
    return known->second;
  }

  const TableReader& table_;
  ItemRows rows_;
  RowAges ages_;
  Checklist checklist_;
  Column form_id_, age_, known_, share_, children_, unknown_, value_, flag_, produces_,
      understands_;
  bool is_counted_;
  std::vector<AboutChild> about_;
  std::vector<Written> written_;
  absl::flat_hash_map<ItemRows::Cells, std::size_t> places_;  // in written_
  std::size_t latest_ = 0;
  std::tuple<std::string, int, std::size_t> key_;  // the latest row's id, age and form
  std::size_t child_ = 0;
  absl::flat_hash_map<decltype(key_), std::size_t> children_by_key_;
  std::map<std::string, std::size_t> identities_;
  std::size_t slips_ = 0;

  // In Wordbank's millions of rows, a line's head describes the child and its tail the response.
  // A line with the head of the row before and a tail that has been met needs no more reading.
  std::size_t tail_start_ = SIZE_MAX;  // a column
  std::optional<std::string> head_;
  absl::flat_hash_map<std::string, std::pair<std::size_t, Answer>> tails_;  // with each one's entry
};

}  // namespace

std::unique_ptr<Layout> response_rows(const TableReader& table, const NormsOptions& options) {
  return std::make_unique<ResponseRows>(table, options);
}

}  // namespace lexigrow
