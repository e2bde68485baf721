#include "sim/norms/norms_table.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "io/input_limits.h"
#include "io/table_reader.h"
#include "sim/norms/checklist.h"
#include "sim/norms/item_rows.h"
#include "sim/norms/matching.h"
#include "sim/norms/spelling.h"

namespace lexigrow {
namespace {

/// A by-word download has proportions to two places and no sample sizes.
constexpr double kNominalChildren = 100;
/// In months. Kuperman's ratings go up to 25 years.
constexpr double kOldestAoa = 360;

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

/// What a cell says, if it is a response at all. Where responses are words, an empty cell is a no.
std::optional<Answer> parse_answer(const TableReader& table, Column column, bool is_flag) {
  const std::string value = normalise(table.text(column));
  if (value == "na") return Answer::kBlank;
  if (value.empty()) return is_flag || table.is_na(column) ? Answer::kBlank : Answer::kNo;
  if (value == "true" || value == "1" || value == "yes") return Answer::kYes;
  if (value == "false" || value == "0" || value == "no") return Answer::kNo;
  if (value == "produces") return Answer::kProduces;
  return value == "understands" ? std::optional(Answer::kUnderstands) : std::nullopt;
}

constexpr const char* kNotAResponse = "is not a response; use produces, understands, TRUE or FALSE";

class NormsTable {
 public:
  NormsTable(TableReader table, const NormsOptions& options, Norms& norms)
      : table_(std::move(table)), options_(options), norms_(norms), checklist_(options) {}

  void read() {
    if (!table_.find_header([&] { return find_columns(); })) refuse();
    describe_source();
    if (is_row_per_child_) {
      read_children();
    } else {
      ItemRows rows(table_, options_, aoa_.has_value());
      if (aoa_) {
        read_ages(rows);
      } else if (ages_.empty()) {
        read_responses(rows);
      } else {
        read_proportions(rows);
      }
      rows.finish(norms_);
    }
    checklist_.fit(table_.name(), norms_);
  }

 private:
  bool find_columns() {
    constexpr std::size_t kFewestWideColumns = 4;
    age_ = table_.column({"age", "age_months"});
    is_row_per_child_ = age_ && table_.column({"data_id"}) &&
                        table_.columns().size() >= kFewestWideColumns &&
                        !table_.column({"item_definition", "definition", "item_id", "num_item_id",
                                        "uni_lemma", "value", "produces"});
    if (is_row_per_child_) return true;
    aoa_ = table_.column({"aoa", "aoa_months", "age_of_acquisition", "aoa_years", "rating_mean",
                          "aoa_kup", "aoa_kup_lem"});
    ages_.clear();
    for (std::size_t column = 0; column < table_.columns().size(); ++column) {
      if (const auto age = age_in_heading(table_.columns()[column]))
        ages_.emplace_back(*age, column);
    }
    if (ages_.size() < 2) ages_.clear();
    const bool has_responses = table_
                                   .column({"num_true", "prop_produces", "prop_understands",
                                            "value", "produces", "understands"})
                                   .has_value();
    return ItemRows::name_column(table_) && (aoa_ || !ages_.empty() || (age_ && has_responses));
  }

  [[noreturn]] void refuse() const {
    throw DataError(
        table_.name(), 1,
        fmt::format(
            "this file has no items. Norms need a column of items (item_definition, word or "
            "uni_lemma) with aoa, with one column per age, or with age and responses; the "
            "columns here are: {:.300}. From Wordbank, download the data by word",
            fmt::format("{}", fmt::join(table_.columns(), ", "))));
  }

  void describe_source() {
    constexpr std::array kMethods = {"a robust logistic fit", "a logistic fit",
                                     "the raw proportions"};
    const std::string file = std::filesystem::path(table_.name()).filename();
    if (!norms_.source.empty()) norms_.source += ' ';
    norms_.source +=
        aoa_ ? fmt::format("Ages of acquisition were taken as given in {}.", file)
             : fmt::format(
                   "Age of acquisition was the first month at which a proportion of {} of children "
                   "knew a word, "
                   "by {} of the checklist data in {} (Wordbank; Frank et al., 2017).",
                   options_.proportion, kMethods[static_cast<int>(options_.method)], file);
  }

  void read_ages(ItemRows& rows) {
    using Unit = NormsOptions::Unit;
    const std::string& column = table_.columns()[*aoa_];
    const bool named_years =
        is_listed({"aoa_years", "rating_mean", "aoa_kup", "aoa_kup_lem"}, column);
    const bool years = options_.unit == Unit::kAuto ? named_years : options_.unit == Unit::kYears;
    if (years)
      norms_.notes.push_back(fmt::format("{}: reading {} as years", table_.name(), column));
    if (options_.method != NormsOptions().method || options_.measure != NormsOptions().measure ||
        options_.proportion != NormsOptions().proportion) {
      norms_.notes.push_back(table_.name() +
                             " has ready ages, on which norms.method, norms.measure and "
                             "norms.proportion have no effect");
    }
    const Column status = table_.column({"status"});
    const Column data = table_.column({"data"});
    const Column decided = table_.column({"decision"});
    const bool drops = options_.other_senses == NormsOptions::OtherSenses::kDrop;
    while (rows.next()) {
      if (drops && is_listed({decision::kOtherSense, decision::kInflected}, table_.text(decided)))
        continue;
      Item& item = norms_.items.emplace_back(rows.item());
      norms_.synthetic = norms_.synthetic || table_.text(data) == "synthetic";
      if (const auto aoa = table_.number(aoa_)) {
        item.aoa = *aoa * (years ? 12 : 1);
        item.status = item_status::kOk;
        if (item.aoa <= 0 || item.aoa > kOldestAoa) {
          table_.fail(
              aoa_, "is not an age from 0 to 30 years; leave the cell empty if the age is unknown");
        }
        if (item.aoa < 6 && column != "aoa_months" && options_.unit == Unit::kAuto) {
          table_.fail(aoa_, "is too young for months; set norms.unit to years, or to months");
        }
      }
      for (const char* censored : {item_status::kAlwaysAbove, item_status::kNeverReached}) {
        if (table_.text(status) == censored) item.status = censored;
      }
    }
  }

  [[nodiscard]] std::optional<double> proportion(Column column) const {
    std::string cell(table_.text(column));
    std::optional<double> value;
    if (cell.ends_with('%')) {
      std::replace(cell.begin(), cell.end(), ',', '.');
      value = parse_number(trim(std::string_view(cell).substr(0, cell.size() - 1)));
    }
    value = value ? *value / 100 : table_.number(column);
    if (value && (*value < 0 || *value > 1)) {
      table_.fail(column, "is not a proportion from 0 to 1; divide percentages by 100");
    }
    return value;
  }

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

  /// A column of proportions per age.
  void read_proportions(ItemRows& rows) {
    norms_.notes.push_back(table_.name() +
                           " has no sample sizes, so every age has equal weight; its proportions "
                           "are taken as given, whatever norms.measure says");
    std::vector<Checklist::Entry>& entries = checklist_.entries;
    absl::flat_hash_map<std::string, std::size_t> by_id;
    while (rows.next()) {
      const std::size_t added = entries.size();
      entries.push_back({rows.item(), rows.form()});
      refuse_unlabelled_ages();
      for (const auto& [age, column] : ages_) {
        if (entries[added].responses.contains(age))
          table_.fail(fmt::format("age {} has two columns", age));
        if (const auto share = proportion(column))
          checklist_.add(added, age, {*share * kNominalChildren, kNominalChildren});
      }
      // Rows that repeat an item's id and data give other forms of one word.
      const auto [first, is_new] = by_id.try_emplace(rows.form() + std::string(rows.id()), added);
      if (is_new || rows.id().empty() ||
          entries[first->second].responses != entries[added].responses)
        continue;
      Item& item = entries[first->second].item;
      item.name += "/" + entries[added].item.name;
      item.spellings = spellings(item.name, item.lexical_class);
      entries.pop_back();
    }
  }

  [[nodiscard]] std::optional<int> age() const {
    const auto months = table_.number(age_);
    if (months && (*months < 0 || *months > limits::kAgeMonths))
      table_.fail(age_, "is not an age in months");
    return months ? std::optional(static_cast<int>(*months)) : std::nullopt;
  }

  /// The columns of a table with a row per item and age, or per item and child.
  struct ResponseColumns {
    Column known, share, children, unknown, value, flag, produces, understands;
  };

  /// wordbankr gives `value`, and flags that it has worked out from it.
  [[nodiscard]] Answer answer(const ResponseColumns& columns) const {
    const auto in = [&](Column column, bool is_flag) {
      const auto said = column ? parse_answer(table_, column, is_flag) : Answer::kBlank;
      if (!said) table_.fail(column, kNotAResponse);
      return *said;
    };
    const Answer value = in(columns.value, columns.flag.has_value());
    if (value != Answer::kBlank) return value;
    const bool only_understands =
        in(columns.produces, true) == Answer::kNo && in(columns.understands, true) == Answer::kYes;
    return only_understands ? Answer::kUnderstands : in(columns.flag, true);
  }

  [[nodiscard]] std::optional<Tally> tally(const ResponseColumns& columns) const {
    const auto other = table_.count(columns.children ? columns.children : columns.unknown);
    auto known = columns.known ? table_.count(columns.known) : proportion(columns.share);
    if (!known || !other) return std::nullopt;
    if (!columns.known) known = std::round(*known * *other);
    const Tally result{*known, columns.children ? *other : *known + *other};
    if (result.known > result.children)
      table_.fail(columns.known, "is more than the number of children");
    if (result.children > 1e8) table_.fail("the row counts more than 100 million children");
    return result;
  }

  /// Rows may spell one item differently. Its id says so or, with none, its name and class.
  std::size_t find_or_add_entry(const ItemRows& rows) {
    Item item = rows.item();
    const std::string identity =
        rows.id().empty()
            ? replace_all(normalise(item.name), "\u00A0", " ") + "\n" + item.lexical_class
            : std::string(rows.id()) + "\n" + item.spellings.front().word;
    const auto [known, is_new] =
        identities_.try_emplace(rows.form() + "\n" + identity, checklist_.entries.size());
    if (is_new) checklist_.entries.push_back({std::move(item), rows.form()});
    return known->second;
  }

  /// A row per child and item, or per age and item with counts or a proportion.
  void read_responses(ItemRows& rows) {
    const ResponseColumns columns{table_.column({"num_true"}),
                                  table_.column({std::string("prop_") + options_.measure_name()}),
                                  table_.column({"num_children", "n_children", "n", "total"}),
                                  table_.column({"num_false"}),
                                  table_.column({"value"}),
                                  table_.column({options_.measure_name()}),
                                  table_.column({"produces"}),
                                  table_.column({"understands"})};
    const bool is_counted = columns.known || table_.column({"prop_produces", "prop_understands"});
    if (is_counted && !columns.children && !(columns.known && columns.unknown))
      table_.fail("counts and proportions need the column n_children or num_children");
    absl::flat_hash_map<std::string, std::size_t> index;
    std::string key;
    std::size_t incomplete = 0;
    while (rows.next()) {
      rows.write_key(key);
      const auto [entry, is_new] = index.try_emplace(key);
      if (is_new) entry->second = find_or_add_entry(rows);
      const auto months = age();
      const auto counted = is_counted ? tally(columns) : std::nullopt;
      if (!months || (is_counted && !counted)) {
        ++incomplete;
      } else if (is_counted) {
        checklist_.add(entry->second, *months, *counted);
      } else {
        checklist_.add(entry->second, *months, answer(columns));
      }
    }
    note_incomplete(incomplete);
  }

  void note_incomplete(std::size_t rows) {
    if (rows == 0) return;
    norms_.notes.push_back(fmt::format("{}: {} rows have no age or no response, and are left out",
                                       table_.name(), rows));
  }

  /// A row per child, and a column per item among those about the child, which hold no responses.
  void read_children() {
    struct Seen {
      std::vector<std::pair<int, Answer>> answers;
      bool has_response = false;
      std::optional<DataError> other;  // its first cell that is no response
    };
    std::map<std::size_t, Seen> columns;
    for (std::size_t column = 0; column < table_.columns().size(); ++column) {
      if (!is_listed({"", "x", "data_id", "child_id", "age", "age_months", "birth_order",
                      "is_norming", "production", "comprehension"},
                     table_.columns()[column]))
        columns[column];
    }
    std::size_t incomplete = 0;
    while (table_.next()) {
      if (table_.looks_like_total()) table_.fail(kTotalRow);
      const auto months = age();
      incomplete += months ? 0 : 1;
      if (!months) continue;
      for (auto& [column, seen] : columns) {
        if (const auto said = parse_answer(table_, column, true)) {
          seen.answers.emplace_back(*months, *said);
          seen.has_response = seen.has_response || *said != Answer::kBlank;
        } else if (!seen.other) {
          seen.other = DataError(table_.name(), table_.line(),
                                 fmt::format("{} '{:.40}' {}", table_.headings()[column],
                                             table_.text(column), kNotAResponse));
        }
      }
    }
    for (const auto& [column, seen] : columns) {
      if (!seen.has_response) continue;
      if (seen.other) throw DataError(*seen.other);
      Item item{table_.headings()[column]};
      item.spellings = spellings(item.name);
      checklist_.entries.push_back({std::move(item)});
      for (const auto& [months, said] : seen.answers)
        checklist_.add(checklist_.entries.size() - 1, months, said);
    }
    if (checklist_.entries.empty()) refuse();
    note_incomplete(incomplete);
    norms_.notes.push_back(table_.name() +
                           " has no categories, so its items count only among all words, and it "
                           "does not say which measure it holds; the by-word download has both");
  }

  TableReader table_;
  const NormsOptions& options_;
  Norms& norms_;
  Checklist checklist_;
  bool is_row_per_child_ = false;
  Column aoa_, age_;
  std::vector<std::pair<int, std::size_t>> ages_;  // of a by-word table, with their columns
  std::map<std::string, std::size_t> identities_;
};

}  // namespace

void read_norms_table(TableReader table, const NormsOptions& options, Norms& norms) {
  NormsTable(std::move(table), options, norms).read();
}

}  // namespace lexigrow
