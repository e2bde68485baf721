#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/norms/checklist.h"
#include "sim/norms/item_rows.h"
#include "sim/norms/layout.h"
#include "sim/norms/spelling.h"

namespace lexigrow {
namespace {

/// A by-word download has proportions to two places and no sample sizes.
constexpr double kNominalChildren = 100;

/// 16, or as R, pandas and people rename it: X16, 16.0, age 16, 16 mo.
std::optional<int> age_in_heading(std::string_view name) {
  for (const std::string_view prefix : {"x", "age_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  const std::size_t digits = std::min(name.size(), name.find_first_not_of("0123456789"));
  if (digits == 0 || digits > 3 ||
      !is_listed({"", "_0", "_00", "m", "mo", "_mo", "_months"}, name.substr(digits))) {
    return std::nullopt;
  }
  return std::stoi(std::string(name.substr(0, digits)));
}

class ProportionsByAge : public Layout {
 public:
  ProportionsByAge(const TableReader& table, const NormsOptions& options)
      : table_(table),
        rows_(table, options, false),
        checklist_(options),
        ages_(age_columns(table)) {}

  void take_row() override {
    if (!rows_.accepts_row()) return;
    refuse_unlabelled_ages();
    Responses responses;
    for (const auto& [age, column] : ages_) {
      if (responses.contains(age)) table_.fail(fmt::format("age {} has two columns", age));
      if (const auto share = read_proportion(table_, column))
        responses[age] = {*share * kNominalChildren, kNominalChildren};
    }
    // Rows that repeat an item's id and data give other forms of one word.
    const auto [first, is_new] =
        by_id_.try_emplace(rows_.form() + std::string(rows_.id()), items_.size());
    if (is_new || rows_.id().empty() || items_[first->second].responses != responses) {
      items_.push_back({rows_.item(), rows_.form(), std::move(responses)});
      return;
    }
    Item& item = items_[first->second].item;
    item.name += "/" + rows_.item().name;
    item.spellings = spellings(item.name, item.lexical_class);
  }

  void finish(NormsFile& file) override {
    file.notes.push_back(file.path +
                         " has no sample sizes, so every age has equal weight; its proportions "
                         "are taken as given, whatever norms.measure says");
    rows_.finish(file);
    for (Read& read : items_) {
      const std::size_t entry = checklist_.add_item(std::move(read.item), read.form);
      for (const auto& [age, tally] : read.responses) checklist_.add(entry, age, tally);
    }
    checklist_.fit(file, {});
  }

 private:
  struct Read {
    Item item;
    std::string form;
    Responses responses;
  };
  /// Passing over such a column would shift the ages in silence.
  void refuse_unlabelled_ages() const {
    const std::size_t end = std::min(ages_.back().second + 2, table_.columns().size());
    for (std::size_t column = std::max<std::size_t>(ages_.front().second, 1) - 1; column < end;
         ++column) {
      const std::string_view cell = table_.text(column);
      if (!age_in_heading(table_.columns()[column]) &&
          (cell.starts_with("0.") || cell.starts_with("0,"))) {
        table_.fail(column,
                    "looks like a proportion, but the heading is not an age; write it as whole "
                    "months, or delete the column");
      }
    }
  }

  const TableReader& table_;
  ItemRows rows_;
  Checklist checklist_;
  std::vector<std::pair<int, std::size_t>> ages_;
  std::vector<Read> items_;
  std::map<std::string, std::size_t> by_id_;
};

}  // namespace

std::vector<std::pair<int, std::size_t>> age_columns(const TableReader& table) {
  std::vector<std::pair<int, std::size_t>> ages;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    if (const auto age = age_in_heading(table.columns()[column])) ages.emplace_back(*age, column);
  }
  if (ages.size() < 2) ages.clear();
  return ages;
}

std::unique_ptr<Layout> proportions_by_age(const TableReader& table, const NormsOptions& options) {
  return std::make_unique<ProportionsByAge>(table, options);
}

}  // namespace lexigrow
