#include "sim/norms/edits.h"

#include "base/error.h"
#include "sim/norms/matching.h"

namespace lexigrow {

Edits read_edits(TableReader table, const Norms& norms) {
  if (!table.find_header([&] { return table.column({"item"}) && table.column({"word"}); })) {
    throw DataError(table.name(), 1, "norms.matches needs the columns item and word");
  }
  const Column item_column = table.column({"item"});
  const Column word_column = table.column({"word"});
  const Column class_column = table.column({"lexical_class"});
  const Column decision_column = table.column({"decision"});
  std::multimap<std::string, const Item*> items;
  for (const Item& item : norms.items) items.emplace(normalise(item.name), &item);
  Edits edits;
  while (table.next()) {
    const std::string lexical_class = normalise(table.text(class_column));
    const std::string decided = normalise(table.text(decision_column));
    const Edit edit{
        normalise(table.text(word_column)),
        !is_listed({decision::kDoubtful, decision::kOtherSense, decision::kInflected}, decided)};
    bool found = false;
    for (auto [at, end] = items.equal_range(normalise(table.text(item_column))); at != end; ++at) {
      const Item& item = *at->second;
      if (!lexical_class.empty() && lexical_class != item.lexical_class) continue;
      found = true;
      // A row that is as lexigrow left it must not keep later speech from matching the item.
      if (edit.word.empty() && decided == decision::kUnmatched) continue;
      if (edits.try_emplace({item.name, item.lexical_class}, edit).first->second.word !=
          edit.word) {
        table.fail(item_column, "has another word on an earlier line; keep one");
      }
    }
    if (!found) table.fail(item_column, "is not an item of the norms in that class");
  }
  return edits;
}

}  // namespace lexigrow
