#include "replay/chat_mor.h"

#include <algorithm>
#include <array>
#include <optional>

#include "replay/chat_words.h"

namespace lexigrow {
namespace {

bool is_punctuation(std::string_view tag) {
  static constexpr std::array<std::string_view, 6> kTags = {"cm",  "punct", "beg",
                                                            "end", "bq",    "eq"};
  return std::find(kTags.begin(), kTags.end(), tag) != kTags.end();
}

/// Of one word without its clitics: `un#v|tie-PAST`, `n|+n|ice+n|cream`.
std::optional<Lemma> lemma_of(std::string_view word, TagSet tags) {
  const std::size_t bar = word.find('|');
  if (bar == std::string_view::npos || word.front() == '0') return {};
  const std::size_t tag_start = word.rfind('#', bar) + 1;
  const std::string_view tag = word.substr(tag_start, bar - tag_start);
  if (is_punctuation(tag)) return {};

  std::string lemma(word.substr(0, tag_start));
  std::erase(lemma, '#');
  const std::string_view stem = word.substr(bar + 1);
  // An equals sign starts a classic lemma's translation, and joins a universal one's parts.
  const char* const ends = tags == TagSet::kUniversal && is_universal_tag(tag) ? "-&" : "-&=";
  const auto without_affixes = [&](std::string_view text) {
    return text.substr(0, text.find_first_of(ends));
  };
  if (stem.starts_with('+')) {
    for (const std::string_view part : split(stem.substr(1), '+')) {
      lemma += without_affixes(part.substr(part.find('|') + 1));
    }
  } else {
    lemma += without_affixes(stem);
  }
  std::erase_if(lemma, [](char c) { return c == '_' || c == '+' || c == '='; });
  const PartsOfSpeech parts = parts_of_speech(tag, tags);
  // As in `L2|xxx`, for a foreign word that the analysis passes over.
  if (parts == 0 && is_unintelligible(lemma)) lemma.clear();
  return Lemma{lemma, parts};
}

}  // namespace

std::vector<Lemma> mor_lemmas(std::string_view item, ReadOptions::Clitics clitics, TagSet tags) {
  auto words = split(item, '~');
  const auto leading = split(words.front(), '$');
  words.erase(words.begin());
  words.insert(words.begin(), leading.begin(), leading.end());
  std::vector<Lemma> lemmas;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_clitic = i + 1 != leading.size();
    if (is_clitic && clitics == ReadOptions::Clitics::kHost) continue;
    if (auto lemma = lemma_of(words[i], tags)) {
      lemma->is_clitic = is_clitic;
      lemmas.push_back(std::move(*lemma));
    }
  }
  return lemmas;
}

TagSet tag_set_of(std::string_view transcript) {
  for (auto bar = transcript.find('|', transcript.find("\n%mor:")); bar != std::string_view::npos;
       bar = transcript.find('|', bar + 1)) {
    const std::size_t start = transcript.find_last_of(" \t~$", bar) + 1;
    const std::string_view tag = transcript.substr(start, bar - start);
    if (tag == "noun" || tag == "verb" || tag == "pron" || tag == "intj") return TagSet::kUniversal;
    if (tag == "n" || tag == "v") break;
  }
  return TagSet::kClassic;
}

}  // namespace lexigrow
