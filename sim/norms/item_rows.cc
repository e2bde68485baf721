#include "sim/norms/item_rows.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.h"
#include "sim/norms/matching.h"
#include "sim/norms/spelling.h"
#include "sim/norms/word_class.h"

namespace lexigrow {

Column ItemRows::name_column(const TableReader& table) {
  return table.column({"item_definition", "definition", "item", "word", "uni_lemma", "lemma"});
}

ItemRows::ItemRows(const TableReader& table, const NormsOptions& options, bool has_words)
    : table_(table),
      options_(options),
      name_(name_column(table)),
      word_(has_words ? table.column({"word"}) : std::nullopt),
      kind_(table.column({"item_kind", "type"})),
      id_(table.column({"item_id", "num_item_id"})),
      class_(table.column({"lexical_class", "word_class", "class"})),
      category_(table.column({"category"})),
      broad_class_(table.column({"lexical_category"})),
      language_(table.column({"language"})),
      form_(table.column({"form"})),
      measure_(table.column({"measure"})),
      decision_(table.column({"decision"})),
      telling_{id_, name_, language_, form_, category_, class_, kind_, measure_} {
  std::erase(telling_, std::nullopt);
}

bool ItemRows::accepts_row() {
  // An item may itself be the word "Total", but it then has an id or a class, or rows after it.
  const bool is_bare = table_.text(class_).empty() && table_.text(category_).empty();
  const bool may_be_total = table_.looks_like_total();
  if (may_be_total && (table_.text(name_).empty() || (id_ && is_bare))) table_.fail("");
  const std::string kind = normalise(table_.text(kind_));
  const std::string measure = normalise(table_.text(measure_));
  // Only Wordbank's tables, which have ids, mix words with gestures and grammar.
  if (id_ && !kind.empty() && kind != "word") return false;
  if ((measure == "produces" || measure == "understands") && measure != options_.measure_name() &&
      !options_.where.contains("measure")) {
    ++other_measure_;
    return false;
  }
  if (table_.text(name_).empty()) {
    nameless_.insert(id().empty() ? fmt::format("line {}", table_.line()) : std::string(id()));
    return false;
  }
  total_line_ = may_be_total && is_bare ? table_.line() : 0;
  ++taken_;
  if (!languages_.contains(table_.text(language_))) languages_.emplace(table_.text(language_));
  measures_.insert(measure);
  return true;
}

Item ItemRows::item() const {
  Item item{std::string(table_.text(name_)), tidy_class(table_.text(class_))};
  item.category = replace_all(normalise(table_.text(category_)), " ", "_");
  if (item.lexical_class == kUnknownClass) item.lexical_class = class_of_category(item.category);
  if (item.lexical_class == kUnknownClass)
    item.lexical_class = tidy_class(table_.text(broad_class_));
  if (item.lexical_class == kUnknownClass && category_)
    unknown_categories_.emplace(table_.text(category_));
  item.spellings = spellings(item.name, item.lexical_class);
  // A word column is taken at its word, unless it only repeats the item's spelling. If it has been
  // matched to a corpus, only a phrase is left to be joined.
  const std::string_view word = table_.text(word_);
  const bool is_final =
      !table_.text(decision_).empty() &&
      std::none_of(item.spellings.begin(), item.spellings.end(), [](const Spelling& spelling) {
        return spelling.kind == Spelling::Kind::kPhrase ||
               spelling.kind == Spelling::Kind::kUnspaced;
      });
  item.is_word = !word.empty() &&
                 (word_ == name_ || is_final || normalise(word) != item.spellings.front().word);
  item.is_matched = item.is_word && !table_.text(decision_).empty() &&
                    table_.text(decision_) != decision::kEdited;
  if (item.is_word) item.spellings = spellings_as_given(word);
  return item;
}

std::string ItemRows::form() const {
  return fmt::format("{} {}", table_.text(language_), table_.text(form_));
}

ItemRows::Cells ItemRows::cells() const {
  Cells found;
  for (const Column column : telling_) found.emplace_back(table_.text(column));
  return found;
}

bool ItemRows::repeats(const Cells& accepted) {
  for (std::size_t i = 0; i < telling_.size(); ++i) {
    if (table_.text(telling_[i]) != accepted[i]) return false;
  }
  return total_line_ == 0 && !table_.looks_like_total();
}

void ItemRows::finish(Norms& norms) const {
  if (total_line_ > 0) throw DataError(table_.name(), total_line_, kTotalRow);
  if (taken_ == 0 && other_measure_ > 0) {
    throw DataError(fmt::format("{} has no data for norms.measure={}, only for the other measure",
                                table_.name(), options_.measure_name()));
  }
  // The forms of one language's dialects, such as English (British), may be combined.
  const auto refuse_mixed = [&](const char* column, const auto& values) {
    std::set<std::string> kinds;
    for (const std::string& value : values)
      kinds.insert(normalise(trim(value.substr(0, value.find('(')))));
    kinds.erase("");
    if (kinds.size() < 2) return;
    throw DataError(fmt::format(
        "{0} mixes several values of {1}: '{2:.600}'. Choose one, as in --set "
        "'norms.where={{{1}=\"{3}\"}}'",
        table_.name(), column, fmt::format("{}", fmt::join(values, "', '")), *values.rbegin()));
  };
  refuse_mixed("language", languages_);
  refuse_mixed("measure", measures_);
  if (!nameless_.empty()) {
    norms.notes.push_back(fmt::format("{}: {} items have no name, and are left out: {:.100}",
                                      table_.name(), nameless_.size(),
                                      fmt::format("{}", fmt::join(nameless_, ", "))));
  }
  if (unknown_categories_.empty()) return;
  norms.notes.push_back(fmt::format(
      "{}: these categories have no known word class, so their items count only among all words; "
      "a lexical_class column would place them: '{}'",
      table_.name(), fmt::join(unknown_categories_, "', '")));
}

}  // namespace lexigrow
