#include "sim/norms/norms_table.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "replay/error.h"
#include "replay/input_limits.h"
#include "replay/table_reader.h"
#include "sim/norms/aoa_fit.h"
#include "sim/norms/spelling.h"

namespace lexigrow {
namespace {

/// A by-word download has proportions to two places and no sample sizes.
constexpr double kNominalChildren = 100;
/// In months. Kuperman's ratings go up to 25 years.
constexpr double kOldestAoa = 360;

/// An item with its responses, before the fit.
struct Entry {
  Item item;
  std::string form;
  std::string id;
  Responses responses;
};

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

class NormsTable {
 public:
  NormsTable(TableReader table, const NormsOptions& options, Norms& norms)
      : table_(std::move(table)), options_(options), norms_(norms) {}

  void read() {
    if (!table_.find_header([&] { return find_columns(); })) refuse();
    kind_ = table_.column({"item_kind", "type"});
    id_ = table_.column({"item_id", "num_item_id"});
    class_ = table_.column({"lexical_class", "word_class", "class"});
    category_ = table_.column({"category"});
    broad_class_ = table_.column({"lexical_category"});
    language_ = table_.column({"language"});
    form_ = table_.column({"form"});
    measure_ = table_.column({"measure"});
    describe_source();
    if (aoa_) {
      read_ages();
    } else if (ages_.empty()) {
      read_responses();
    } else {
      read_proportions();
    }
    fit();
    if (unknown_categories_.empty()) return;
    norms_.notes.push_back(fmt::format(
        "{}: these categories have no known word class, so their items count only among all words; "
        "a lexical_class column would place them: '{}'",
        table_.name(), fmt::join(unknown_categories_, "', '")));
  }

 private:
  bool find_columns() {
    name_ = table_.column({"item_definition", "definition", "item", "word", "uni_lemma", "lemma"});
    aoa_ = table_.column({"aoa", "aoa_months", "age_of_acquisition", "aoa_years", "rating_mean",
                          "aoa_kup", "aoa_kup_lem"});
    age_ = table_.column({"age", "age_months"});
    known_ = table_.column({"num_true"});
    response_ = table_.column({measure_name(), "value"});
    ages_.clear();
    for (std::size_t column = 0; column < table_.columns().size(); ++column) {
      if (const auto age = age_in_heading(table_.columns()[column]))
        ages_.emplace_back(*age, column);
    }
    if (ages_.size() < 2) ages_.clear();
    return name_ && (aoa_ || !ages_.empty() || (age_ && (known_ || response_)));
  }

  [[noreturn]] void refuse() const {
    throw DataError(
        table_.name(), 1,
        fmt::format(
            "this file has no items. Norms need a column of items (item_definition, word or "
            "uni_lemma) with aoa, with one column per age, or with age and responses; the "
            "columns here are: {:.300}. From Wordbank, download the by-word or "
            "child-by-word data",
            fmt::format("{}", fmt::join(table_.columns(), ", "))));
  }

  [[nodiscard]] const char* measure_name() const {
    return options_.measure == NormsOptions::Measure::kProduces ? "produces" : "understands";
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

  /// Moves to the next row about a word and the wanted measure.
  bool next_word() {
    while (table_.next()) {
      const std::string kind = normalise(table_.text(kind_));
      const std::string measure = normalise(table_.text(measure_));
      // Only Wordbank's tables, which have ids, mix words with gestures and grammar.
      if (id_ && !kind.empty() && kind != "word") continue;
      if ((measure == "produces" || measure == "understands") && measure != measure_name())
        continue;
      if (table_.text(name_).empty()) table_.fail("the row names no item; fill it in or delete it");
      return true;
    }
    return false;
  }

  Item current_item() {
    Item item;
    item.name = table_.text(name_);
    item.lexical_class = tidy_class(table_.text(class_));
    if (item.lexical_class == kUnknownClass) {
      item.lexical_class = class_of_category(table_.text(category_));
    }
    if (item.lexical_class == kUnknownClass) {
      item.lexical_class = tidy_class(table_.text(broad_class_));
    }
    if (item.lexical_class == kUnknownClass && category_)
      unknown_categories_.emplace(table_.text(category_));
    item.candidates = spellings(item.name);
    // A word column is taken at its word, unless it only repeats the item's spelling.
    const Column word_column = aoa_ ? table_.column({"word"}) : std::nullopt;
    const std::string word = normalise(table_.text(word_column));
    item.is_word = !word.empty() && (word_column == name_ || item.candidates.empty() ||
                                     word != item.candidates.front());
    if (item.is_word) {
      item.candidates = spellings(word);
      std::erase(item.candidates, word);
      item.candidates.insert(item.candidates.begin(), word);
    }
    if (item.candidates.empty()) item.candidates = {normalise(item.name)};
    return item;
  }

  [[nodiscard]] std::string current_form() const {
    return fmt::format("{} {}", table_.text(language_), table_.text(form_));
  }

  void read_ages() {
    using Unit = NormsOptions::Unit;
    const std::string& column = table_.columns()[*aoa_];
    const bool named_years =
        is_listed({"aoa_years", "rating_mean", "aoa_kup", "aoa_kup_lem"}, column);
    const bool years = options_.unit == Unit::kAuto ? named_years : options_.unit == Unit::kYears;
    if (years)
      norms_.notes.push_back(fmt::format("{}: reading {} as years", table_.name(), column));
    const Column status = table_.column({"status"});
    const Column data = table_.column({"data"});
    while (next_word()) {
      Item& item = norms_.items.emplace_back(current_item());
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

  void read_proportions() {
    norms_.notes.push_back(table_.name() +
                           " has no sample sizes, so every age has equal weight; its proportions "
                           "are taken as given, whatever norms.measure says");
    absl::flat_hash_map<std::string, std::size_t> by_id;
    while (next_word()) {
      Entry entry{current_item(), current_form(), std::string(table_.text(id_)), {}};
      refuse_unlabelled_ages();
      for (const auto& [age, column] : ages_) {
        if (entry.responses.contains(age)) table_.fail(fmt::format("age {} has two columns", age));
        if (const auto share = proportion(column)) {
          entry.responses[age] = {*share * kNominalChildren, kNominalChildren};
        }
      }
      // Rows that repeat an item's id and data give other forms of one word.
      const auto [first, is_new] = by_id.try_emplace(entry.form + entry.id, entries_.size());
      if (is_new || entry.id.empty() || entries_[first->second].responses != entry.responses) {
        entries_.push_back(std::move(entry));
      } else {
        Item& item = entries_[first->second].item;
        item.name += "/" + entry.item.name;
        item.candidates = spellings(item.name);
      }
    }
  }

  /// Of one child: nothing if the item was not asked.
  [[nodiscard]] std::optional<bool> response() const {
    const std::string value = normalise(table_.text(response_));
    const bool is_flag = table_.columns()[*response_] != "value";
    if (value.empty()) return is_flag ? std::nullopt : std::optional(false);
    if (value == "true" || value == "1" || value == "produces") return true;
    if (value == "false" || value == "0") return false;
    if (value == "understands") return options_.measure == NormsOptions::Measure::kUnderstands;
    table_.fail(response_, "is not a response; use produces, understands, TRUE or FALSE");
  }

  [[nodiscard]] std::optional<Tally> tally(Column children, Column unknown) const {
    if (!known_) {
      const auto knows = response();
      return knows ? std::optional(Tally{*knows ? 1.0 : 0.0, 1}) : std::nullopt;
    }
    const auto known = table_.count(known_);
    const auto other = table_.count(children ? children : unknown);
    if (!known || !other) return std::nullopt;
    const Tally result{*known, children ? *other : *known + *other};
    if (result.known > result.children) table_.fail(known_, "is more than the number of children");
    if (result.children > 1e8) table_.fail("the row counts more than 100 million children");
    return result;
  }

  /// Rows may spell one item differently. Its id says so or, with none, its name and class.
  std::size_t find_or_add_entry() {
    Entry entry{current_item(), current_form(), std::string(table_.text(id_)), {}};
    const std::string identity = entry.id.empty()
                                     ? replace_all(normalise(entry.item.name), "\u00A0", " ") +
                                           "\n" + entry.item.lexical_class
                                     : entry.id + "\n" + entry.item.candidates.front();
    const auto [known, is_new] =
        identities_.try_emplace(entry.form + "\n" + identity, entries_.size());
    if (is_new) entries_.push_back(std::move(entry));
    return known->second;
  }

  /// A row per child and item, or per age and item with counts.
  void read_responses() {
    const Column children = table_.column({"num_children", "n", "total"});
    const Column unknown = table_.column({"num_false"});
    if (known_ && !children && !unknown) table_.fail("num_true needs num_children or num_false");
    absl::flat_hash_map<std::string, std::size_t> index;
    std::string key;
    bool any = false;
    std::size_t incomplete = 0;
    while (next_word()) {
      key.clear();
      for (const Column column : {language_, form_, id_, name_, category_, class_}) {
        key.append(table_.text(column)).append("\n");
      }
      const auto [entry, is_new] = index.try_emplace(key, entries_.size());
      if (is_new) entry->second = find_or_add_entry();
      const auto age = table_.number(age_);
      if (age && (*age < 0 || *age > limits::kAgeMonths))
        table_.fail(age_, "is not an age in months");
      const auto counted = tally(children, unknown);
      incomplete += age && counted ? 0 : 1;
      if (!age || !counted || counted->children == 0) continue;
      Tally& total = entries_[entry->second].responses[static_cast<int>(*age)];
      total = {total.known + counted->known, total.children + counted->children};
      any = true;
    }
    if (incomplete > 0) {
      norms_.notes.push_back(fmt::format("{}: {} rows have no age or no response, and are left out",
                                         table_.name(), incomplete));
    }
    if (!any && !entries_.empty()) {
      throw DataError(fmt::format("{} has no responses with an age for norms.measure={}",
                                  table_.name(), measure_name()));
    }
  }

  /// Each form over its own range of ages.
  void fit() {
    std::map<std::string, std::pair<int, int>> ranges;
    for (const Entry& entry : entries_) {
      auto& [youngest, oldest] =
          ranges.try_emplace(entry.form, limits::kAgeMonths, 0).first->second;
      for (const auto& response : entry.responses) {
        youngest = std::min(youngest, response.first);
        oldest = std::max(oldest, response.first);
      }
    }
    for (Entry& entry : entries_) {
      const auto [youngest, oldest] = ranges[entry.form];
      estimate_aoa(entry.responses, youngest, oldest, options_, entry.item);
      norms_.items.push_back(std::move(entry.item));
    }
    if (ranges.size() > 1) {
      norms_.notes.push_back(fmt::format("{}: {} forms are fitted one by one and combined by word",
                                         table_.name(), ranges.size()));
    }
  }

  TableReader table_;
  const NormsOptions& options_;
  Norms& norms_;
  Column name_, aoa_, age_, known_, response_, kind_, id_, class_, category_, broad_class_,
      language_, form_, measure_;
  std::vector<std::pair<int, std::size_t>> ages_;  // of a by-word table, with their columns
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> identities_;
  std::set<std::string> unknown_categories_;
};

}  // namespace

void read_norms_table(TableReader table, const NormsOptions& options, Norms& norms) {
  NormsTable(std::move(table), options, norms).read();
}

}  // namespace lexigrow
