#include "sim/norms/spelling.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace lexigrow {
namespace {

void add_once(std::vector<std::string>& words, std::string word) {
  if (!word.empty() && std::find(words.begin(), words.end(), word) == words.end()) {
    words.push_back(std::move(word));
  }
}

/// Brackets after a space explain the word. Joined to it, as in `(meite)mark`, they hold an
/// optional part, which is kept if `keep_optional`.
std::string without_brackets(std::string text, bool keep_optional) {
  for (auto open = text.find('('); open != std::string::npos; open = text.find('(')) {
    const std::size_t close = std::min(text.find(')', open), text.size());
    const bool joined =
        (open > 0 && text[open - 1] != ' ') || (close + 1 < text.size() && text[close + 1] != ' ');
    const std::string inside = text.substr(open + 1, close - open - 1);
    text.replace(open, close - open + 1, joined && keep_optional ? inside : "");
  }
  return text;
}

/// By the regular endings of English, which also serve French, Spanish and Portuguese.
std::vector<std::string> singulars(const std::string& word) {
  if (word.size() < 4 || !word.ends_with('s') || word.ends_with("ss")) return {};
  const auto without = [&](std::size_t letters) { return word.substr(0, word.size() - letters); };
  std::vector<std::string> forms = {without(1)};
  if (word.ends_with("ies") && word.size() > 4) forms.push_back(without(3) + "y");
  for (const char* ending : {"sses", "ches", "shes", "xes", "atoes"}) {
    if (word.ends_with(ending)) forms.push_back(without(2));
  }
  return forms;
}

}  // namespace

std::vector<std::string> spellings(std::string_view item) {
  std::vector<std::string> words;
  std::string text = replace_all(replace_all(normalise(item), "’", "'"), "\u00A0", " ");
  for (const char* mark : {"*", "!", "?", "\"", "“", "”"}) text = replace_all(text, mark, "");
  for (const bool keep_optional : {false, true}) {
    const std::string bare = without_brackets(text, keep_optional);
    for (const std::string_view alternative : split(bare, '/')) {
      std::string word(alternative);
      std::erase_if(word, [](char c) { return is_blank(c) || c == '+' || c == '_'; });
      // %mor writes a hyphen as a dash, or leaves it out.
      for (const char* hyphen : {"-", "", "–"}) add_once(words, replace_all(word, "-", hyphen));
    }
  }
  return words;
}

void add_singular_candidates(std::vector<Item>& items) {
  std::set<std::string> taken;
  for (const Item& item : items) taken.insert(item.candidates.begin(), item.candidates.end());
  for (Item& item : items) {
    if (item.is_word || (item.lexical_class != "nouns" && item.lexical_class != kUnknownClass)) {
      continue;
    }
    for (const std::string& word : std::vector(item.candidates)) {
      for (std::string& singular : singulars(word)) {
        if (!taken.contains(singular)) add_once(item.candidates, std::move(singular));
      }
    }
  }
}

std::string class_of_category(std::string_view category) {
  // As Wordbank classes them (Frank et al. 2017).
  static constexpr std::array<std::pair<const char*, std::string_view>, 6> kClasses = {{
      {"nouns",
       "animals,vehicles,toys,food_drink,clothing,body_parts,household,furniture_rooms,outside"},
      {"verbs", "action_words"},
      {"adjectives", "descriptive_words,descriptive_words_(adjectives)"},
      {"adverbs", "descriptive_words_(adverbs)"},
      {"function_words",
       "pronouns,question_words,locations,quantifiers,helping_verbs,connecting_words,articles,"
       "states,prepositions,directions,classifiers,final_particles,verb_endings,verb_modifiers,"
       "numbers,negation_words"},
      {"other",
       "sounds,sounds2,places,people,games_routines,games,routines,time_words,outside_places,"
       "locations_quantities_adverbs,mental,conversations,other,others"},
  }};
  const std::string name = replace_all(normalise(category), " ", "_");
  for (const auto& [lexical_class, categories] : kClasses) {
    const auto names = split(categories, ',');
    if (std::find(names.begin(), names.end(), name) != names.end()) return lexical_class;
  }
  return kUnknownClass;
}

std::string tidy_class(std::string_view lexical_class) {
  std::string name = replace_all(normalise(lexical_class), " ", "_");
  if (is_listed({"noun", "verb", "adjective", "adverb", "function_word"}, name)) name += 's';
  return name.empty() ? kUnknownClass : name;
}

}  // namespace lexigrow
