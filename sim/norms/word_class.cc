#include "sim/norms/word_class.h"

#include <algorithm>
#include <array>
#include <utility>

namespace lexigrow {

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

PartsOfSpeech fitting_parts(const Item& item) {
  using namespace part_of_speech;
  const std::string& name = item.lexical_class;
  if (name == "nouns") return kNoun;
  if (name == "verbs") return kVerb | kAuxiliary;
  if (name == "adjectives" || name == "adverbs") return kAdjective | kAdverb;
  if (name == "predicates") return kVerb | kAuxiliary | kAdjective | kAdverb;
  if (name == kFunctionWords) {
    // A participle is tagged as an adjective too.
    if (item.category == "pronouns") return kFunction | kAdverb | kInterjection;
    const bool is_no_verb = is_listed({"question_words", "locations", "quantifiers",
                                       "connecting_words", "articles", "prepositions"},
                                      item.category);
    return kAny & ~(kNoun | kName | (is_no_verb ? kVerb | kAuxiliary : 0));
  }
  return is_listed({"people", "places", "outside_places"}, item.category) ? kNoun | kName : kAny;
}

}  // namespace lexigrow
