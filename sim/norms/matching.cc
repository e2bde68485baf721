#include "sim/norms/matching.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

#include "replay/error.h"

namespace lexigrow {
namespace {

std::uint64_t frequency_of(const Frequencies& frequencies, const std::string& word) {
  const auto found = frequencies.find(word);
  return found == frequencies.end() ? 0 : found->second;
}

/// The reason to doubt a match, if there is one. `uses` has each spelling's classes.
std::string doubt(const Match& match, const Frequencies& frequencies,
                  const std::map<std::string, std::set<std::string>>& uses) {
  const Item& item = match.item;
  if (const auto shared = uses.find(match.word);
      shared != uses.end() && shared->second.size() > 1) {
    return fmt::format("the corpus word covers several classes: {}",
                       fmt::join(shared->second, " "));
  }
  if (item.name.find(" (") != std::string::npos) return "the corpus word covers all its senses";
  for (const std::string& other : item.candidates) {
    const std::uint64_t heard = frequency_of(frequencies, other);
    if (!item.is_word && other != match.word && heard * 10 >= match.frequency) {
      return fmt::format("{} is also heard ({} times)", other, heard);
    }
  }
  if (item.lexical_class != "nouns") return {};
  for (const char* plural : {"s", "es"}) {
    if (!match.word.ends_with(plural)) continue;
    const std::string singular = match.word.substr(0, match.word.size() - std::strlen(plural));
    if (singular.size() > 2 && uses.contains(singular)) {
      return fmt::format("a lemmatised corpus may count it as {}", singular);
    }
  }
  return {};
}

}  // namespace

Overrides read_overrides(TableReader table, const Norms& norms) {
  Overrides overrides;
  if (!table.find_header([&] { return table.column({"item"}) && table.column({"word"}); })) {
    throw DataError(table.name(), 1, "norms.matches needs the columns item and word");
  }
  const Column item_column = table.column({"item"});
  const Column word_column = table.column({"word"});
  const Column class_column = table.column({"lexical_class"});
  std::multimap<std::string, const Item*> items;
  for (const Item& item : norms.items) items.emplace(normalise(item.name), &item);
  while (table.next()) {
    const std::string lexical_class = normalise(table.text(class_column));
    const std::string word = normalise(table.text(word_column));
    bool found = false;
    for (auto [at, end] = items.equal_range(normalise(table.text(item_column))); at != end; ++at) {
      const Item& item = *at->second;
      if (!lexical_class.empty() && lexical_class != item.lexical_class) continue;
      found = true;
      if (overrides.try_emplace({item.name, item.lexical_class}, word).first->second != word) {
        table.fail(item_column, "has another word on an earlier line; keep one");
      }
    }
    if (!found) table.fail(item_column, "is not an item of the norms in that class");
  }
  return overrides;
}

std::vector<Match> match_items(const Norms& norms, const Overrides& overrides,
                               const Frequencies& frequencies) {
  std::map<std::string, std::set<std::string>> uses;
  for (const Item& item : norms.items) uses[item.candidates.front()].insert(item.lexical_class);

  std::vector<Match> matches;
  for (const Item& item : norms.items) {
    Match& match = matches.emplace_back(Match{item});
    for (const std::string& candidate : item.candidates) {
      const std::uint64_t heard = frequency_of(frequencies, candidate);
      if (heard <= match.frequency || (item.is_word && match.frequency > 0)) continue;
      match.word = candidate;
      match.frequency = heard;
    }
    const auto chosen = overrides.find({item.name, item.lexical_class});
    if (chosen != overrides.end() && chosen->second != match.word) {
      match.word = chosen->second;
      match.frequency = frequency_of(frequencies, match.word);
      match.decision = "edited";
      if (match.frequency == 0) match.note = match.word.empty() ? "left out" : "it is never heard";
    } else if (match.word.empty()) {
      match.decision = "unmatched";
      match.note = fmt::format("never heard: {}", fmt::join(item.candidates, " "));
    } else {
      match.note = doubt(match, frequencies, uses);
      match.decision = match.note.empty() ? "matched" : "doubtful";
    }
  }
  return matches;
}

std::vector<ScoredWord> scored_words(const std::vector<Match>& matches) {
  struct Sum {
    double total = 0;
    double items = 0;
    std::set<std::string> statuses;
  };
  std::map<std::pair<std::string, std::string>, Sum> sums;
  for (const Match& match : matches) {
    if (match.frequency == 0) continue;
    Sum& sum = sums[{match.word, match.item.lexical_class}];
    sum.statuses.insert(match.item.status);
    if (std::isnan(match.item.aoa)) continue;
    sum.total += match.item.aoa;
    ++sum.items;
  }
  constexpr double kNever = std::numeric_limits<double>::infinity();
  std::vector<ScoredWord> words;
  for (const auto& [key, sum] : sums) {
    const double aoa = sum.items > 0 ? sum.total / sum.items : std::nan("");
    double acquired = aoa;
    if (!sum.statuses.contains(item_status::kOk)) {
      if (sum.statuses.contains(item_status::kNeverReached)) acquired = kNever;
      if (sum.statuses.contains(item_status::kAlwaysAbove)) acquired = -kNever;
    }
    words.push_back({key.first, key.second, aoa, acquired});
  }
  return words;
}

}  // namespace lexigrow
