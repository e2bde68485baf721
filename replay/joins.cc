#include "replay/joins.h"

#include <algorithm>

#include "base/text.h"

namespace lexigrow {
namespace {

std::uint64_t bit_for(char byte) { return std::uint64_t{1} << (byte & 63); }

}  // namespace

std::string run_together(std::string_view words) {
  std::string joined = replace_all(std::string(words), "–", "");
  std::erase_if(joined, [](char c) { return c == ' ' || c == '-' || c == '\''; });
  return joined;
}

bool Join::serves_phrase() const {
  return is_phrase || (parts == 0 && run_together(from) == run_together(to));
}

Joiner::Joiner(const std::vector<Join>& joins, Lexicon& lexicon) : lexicon_(lexicon) {
  for (const Join& join : joins) {
    if (!join.is_phrase) words_.emplace(join.from, join);
  }
  for (const Join& join : joins) {
    if (!join.is_phrase) continue;
    const std::string& to = words_.contains(join.to) ? words_[join.to].to : join.to;
    for (std::size_t size = 1; size < join.from.size(); ++size)
      phrases_[join.from.substr(0, size)].goes_on |= bit_for(join.from[size]);
    Phrase& phrase = phrases_[join.from];
    phrase.token = lexicon.intern(Token{lexicon.intern(to), lexicon.intern(join.to)});
    phrase.next = join.parts;
  }
}

const Joiner::Facts& Joiner::learn(TokenId id) {
  Facts& known = facts_[id];
  Token token = lexicon_.token(id);
  const std::string& word = lexicon_.text(id);
  const std::string& spoken = token.spoken == kNoToken ? word : lexicon_.text(token.spoken);
  known.forms = {run_together(word)};
  if (spoken != word) known.forms.push_back(run_together(spoken));
  std::erase(known.forms, "");
  for (const std::string& form : known.forms) {
    known.first_bytes |= bit_for(form.front());
    if (const auto found = phrases_.find(form); found != phrases_.end())
      known.starts.push_back(&*found);
  }
  known.alone = id;
  for (const std::string* text : {&word, &spoken}) {
    const auto found = words_.find(*text);
    if (found == words_.end()) continue;
    const Join& join = found->second;
    const bool is_tagged = (token.parts & part_of_speech::kAny) != 0;
    // Only a phrase's other spellings are known by what was said: the rest would lose their lemma.
    if ((text != &word && join.parts != 0) ||
        (is_tagged && join.parts != 0 && (token.parts & join.parts) == 0))
      continue;
    known.alone = lexicon_.intern(Token{lexicon_.intern(join.to), lexicon_.intern(spoken),
                                        join.parts == 0 ? 0 : token.parts});
    break;
  }
  return known;
}

void Joiner::extend(const Entry& start, std::span<const TokenId> utterance, std::size_t used,
                    Found& longest) {
  if (used == utterance.size() || (start.second.goes_on & facts(utterance[used]).first_bytes) == 0)
    return;
  for (const std::string& form : facts(utterance[used]).forms) {
    const auto found = phrases_.find(start.first + form);
    if (found == phrases_.end()) continue;
    const Phrase phrase = found->second;
    if (phrase.token != kNoToken && used >= longest.length) {
      const PartsOfSpeech next =
          used + 1 < utterance.size() ? lexicon_.token(utterance[used + 1]).parts : 0;
      if ((next & part_of_speech::kAny) == 0 || (next & phrase.next) != 0)
        longest = {used + 1, phrase.token};
    }
    extend(*found, utterance, used + 1, longest);
  }
}

void Joiner::append(std::span<const TokenId> utterance, std::vector<TokenId>& heard) {
  const TokenId highest = *std::max_element(utterance.begin(), utterance.end());
  if (highest >= facts_.size()) facts_.resize(lexicon_.size());
  while (!utterance.empty()) {
    const Facts& first = facts(utterance.front());
    Found longest{1, first.alone};
    for (const Entry* start : first.starts) extend(*start, utterance, 1, longest);
    heard.push_back(longest.token);
    utterance = utterance.subspan(longest.length);
  }
}

void Joiner::apply(Transcript& transcript) {
  std::vector<TokenId> heard;
  heard.reserve(transcript.tokens.size());
  std::uint32_t start = 0;
  for (Transcript::Turn& turn : transcript.turns) {
    append(std::span(transcript.tokens).subspan(start, turn.end - start), heard);
    start = std::exchange(turn.end, heard.size());
  }
  transcript.tokens = std::move(heard);
}

}  // namespace lexigrow
