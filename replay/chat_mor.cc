#include "replay/chat_mor.h"

#include <algorithm>
#include <array>

namespace lexigrow {
namespace {

constexpr auto kNone = std::string_view::npos;

bool is_punctuation(std::string_view tag) {
  static constexpr std::array<std::string_view, 6> kTags = {"cm",  "punct", "beg",
                                                            "end", "bq",    "eq"};
  return std::find(kTags.begin(), kTags.end(), tag) != kTags.end();
}

/// Of one word without its clitics: `un#v|tie-PAST`, `n|+n|ice+n|cream`.
std::string lemma_of(std::string_view word) {
  const std::size_t bar = word.find('|');
  if (bar == kNone || word.front() == '0') return {};
  const std::size_t tag_start = word.rfind('#', bar) + 1;
  if (is_punctuation(word.substr(tag_start, bar - tag_start))) return {};

  std::string lemma(word.substr(0, tag_start));
  std::erase(lemma, '#');
  const std::string_view stem = word.substr(bar + 1);
  const auto without_affixes = [](std::string_view text) {
    return text.substr(0, text.find_first_of("-&="));
  };
  if (stem.starts_with('+')) {
    for (const std::string_view part : split(stem.substr(1), '+')) {
      lemma += without_affixes(part.substr(part.find('|') + 1));
    }
  } else {
    lemma += without_affixes(stem);
  }
  std::erase_if(lemma, [](char c) { return c == '_' || c == '+'; });
  return lemma;
}

}  // namespace

std::vector<std::string> mor_lemmas(std::string_view item, ReadOptions::Clitics clitics) {
  std::vector<std::string> lemmas;
  const auto groups = split(item, '~');
  const auto leading = split(groups.front(), '$');
  const auto add = [&](std::string_view word) {
    if (std::string lemma = lemma_of(word); !lemma.empty()) lemmas.push_back(std::move(lemma));
  };
  if (clitics == ReadOptions::Clitics::kHost) {
    add(leading.back());
  } else {
    std::for_each(leading.begin(), leading.end(), add);
    std::for_each(groups.begin() + 1, groups.end(), add);
  }
  return lemmas;
}

}  // namespace lexigrow
