#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "replay/corpus.h"

namespace lexigrow {

/// Speech that is heard as one word, because it is one item of the norms.
struct Join {
  /// A word or, for a phrase, the run_together() of any words that spell it.
  std::string from;
  std::string to;
  bool is_phrase = false;
  /// What a single word must be, if it is tagged: *pop* is soda only as a noun. With 0 it is a
  /// phrase written as one word, such as *gonna*, whatever its tag and lemma. For a phrase, it is
  /// what the next word must be, if there is one and it is tagged.
  PartsOfSpeech parts = part_of_speech::kAny;

  bool operator<(const Join& other) const {
    return std::tie(from, to, is_phrase, parts) <
           std::tie(other.from, other.to, other.is_phrase, other.parts);
  }
  bool operator==(const Join&) const = default;
  /// Whether it is one of `corpus.join_phrases`, and not of `corpus.join_spellings`.
  [[nodiscard]] bool serves_phrase() const;
};

/// Without the marks at which a phrase may or may not be written apart.
std::string run_together(std::string_view words);

/// Applies joins. Each decision looks at one utterance only, so later speech cannot change it.
class Joiner {
 public:
  Joiner(const std::vector<Join>& joins, Lexicon& lexicon);

  /// Appends an utterance's tokens, joined, to `heard`. The longest phrase wins.
  void append(std::span<const TokenId> utterance, std::vector<TokenId>& heard);
  void apply(Transcript& transcript);

 private:
  struct Phrase {
    TokenId token = kNoToken;
    PartsOfSpeech next = part_of_speech::kAny;
    std::uint64_t goes_on = 0;  // a bit for each byte that a longer one has next, to spare look-ups
  };
  using Entry = std::pair<const std::string, Phrase>;
  struct Facts {
    TokenId alone = kNoToken;          // what it is heard as, unless it starts a phrase
    std::uint64_t first_bytes = 0;     // of its forms, as in `goes_on`
    std::vector<const Entry*> starts;  // those of its forms that begin a phrase
    std::vector<std::string> forms;    // run together: its lemma and what was said
  };
  struct Found {
    std::size_t length = 0;
    TokenId token = kNoToken;
  };

  const Facts& facts(TokenId id) { return facts_[id].alone != kNoToken ? facts_[id] : learn(id); }
  const Facts& learn(TokenId id);
  void extend(const Entry& start, std::span<const TokenId> utterance, std::size_t used,
              Found& longest);

  Lexicon& lexicon_;
  absl::flat_hash_map<std::string, Join> words_;
  absl::flat_hash_map<std::string, Phrase> phrases_;  // and their beginnings, with kNoToken
  std::vector<Facts> facts_;                          // by TokenId
};

}  // namespace lexigrow
