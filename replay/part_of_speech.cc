#include "replay/part_of_speech.h"

#include <array>
#include <string>
#include <utility>

namespace lexigrow {
namespace {

/// `list` has a space before and after each tag.
bool is_among(std::string_view list, std::string_view tag) {
  return list.find(" " + std::string(tag) + " ") != std::string_view::npos;
}

}  // namespace

PartsOfSpeech parts_of_speech(std::string_view tag, TagSet tags) {
  using namespace part_of_speech;
  if (tag == "part" && tags == TagSet::kUniversal) return kFunction;  // and not a participle
  static constexpr std::array<std::pair<PartsOfSpeech, std::string_view>, 11> kTags = {{
      {kNoun, " n noun "},
      {kName, " n:prop propn "},
      {kNoun | kVerb, " n:gerund "},
      {kVerb, " v verb vinf vimp imp ger "},
      {kVerb | kAdjective, " part vpart "},
      {kVerb | kFunction, " inf "},
      {kAuxiliary, " aux mod cop v:aux v:mdl v:cop "},
      {kAdjective, " adj "},
      {kAdverb, " adv "},
      {kFunction,
       " pro pron det art prep adp aprep prepart post conj cconj sconj coord comp rel neg qn num "
       "poss ptl cl sfp asp "},
      {kInterjection, " co intj int on "},
  }};
  for (const std::string_view name : {tag, tag.substr(0, tag.find(':'))}) {
    for (const auto& [parts, list] : kTags) {
      if (is_among(list, name)) return parts;
    }
  }
  return 0;
}

bool is_universal_tag(std::string_view tag) {
  return is_among(" adj adp adv aux cconj det intj noun num part pron propn sconj sym verb x ",
                  tag);
}

}  // namespace lexigrow
