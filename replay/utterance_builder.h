#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "replay/corpus.h"

namespace lexigrow {

/// A lemma, with its case as written.
struct Lemma {
  std::string text;  ///< empty for a word that the analysis gives no lemma
  PartsOfSpeech parts = 0;
  bool is_clitic = false;

  bool operator==(const Lemma&) const = default;
};

/// Makes an utterance's tokens from its spoken words and its lemmas. Where there are as many of one
/// as of the other, each token also tells of its partner. A written item is analysed once however
/// often it occurs, so keep one builder per thread.
class UtteranceBuilder {
 public:
  explicit UtteranceBuilder(Lexicon& lexicon) : lexicon_(lexicon) {}

  /// Starts an utterance. Its language decides how capitals are lowered.
  void begin(std::string_view language, TagSet tags = TagSet::kClassic);

  /// `analyse(item)` returns its words, and must be pure. Retraced speech is heard and not
  /// analysed, and what a transcriber supplies in its place is the reverse.
  template <class Analyse>
  void add_spoken(std::string_view item, bool is_heard, bool is_analysed, const Analyse& analyse) {
    const auto describe = [&] {
      for (const std::string& word : analyse(item)) {
        if (!word.empty()) store({word});
      }
    };
    for (const Piece& piece : pieces(cache_->spoken, item, describe)) {
      if (is_analysed) forms_.push_back({piece.token, is_heard ? spoken_.size() : kNowhere});
      if (is_heard) spoken_.push_back(piece.token);
    }
  }

  /// `analyse(item)` returns its Lemmas, and must be pure.
  template <class Analyse>
  void add_lemmas(std::string_view item, const Analyse& analyse) {
    const auto describe = [&] {
      for (const Lemma& lemma : analyse(item)) store(lemma);
    };
    for (const Piece& piece : pieces(cache_->lemmas, item, describe)) {
      const bool has_lemma = piece.token != kNoToken;
      if (!piece.is_clitic) hosts_.push_back({piece.token, has_lemma ? lemmas_.size() : kNowhere});
      if (has_lemma) lemmas_.push_back(piece.token);
    }
  }

  [[nodiscard]] std::size_t spoken_words() const { return spoken_.size(); }
  [[nodiscard]] std::size_t lemmas() const { return lemmas_.size(); }

  [[nodiscard]] Coverage coverage() const {
    return {spoken_.size(), lemmas_.empty() ? 0 : spoken_.size()};
  }

  /// Appends the lemmas, or else the spoken words.
  void append_to(std::vector<TokenId>& tokens, bool as_lemmas);

 private:
  static constexpr std::size_t kNowhere = SIZE_MAX;

  struct Piece {
    TokenId token;
    bool is_clitic;
  };
  /// A word that has a partner if the utterance lines up, and its place among those heard.
  struct Slot {
    TokenId token;
    std::size_t place;
  };
  /// Items are known by a digest of 128 bits, which is quicker to compare than their text.
  using Digest = std::pair<std::uint64_t, std::uint64_t>;
  struct FirstHalf {
    std::size_t operator()(const Digest& digest) const { return digest.first; }
  };
  using Spans = absl::flat_hash_map<Digest, std::pair<std::uint32_t, std::uint32_t>, FirstHalf>;
  struct Cache {
    Spans spoken;
    Spans lemmas;
  };

  template <class Describe>
  std::span<const Piece> pieces(Spans& spans, std::string_view item, const Describe& describe) {
    const Digest key = digest(item);
    auto known = spans.find(key);
    if (known == spans.end()) {
      const std::size_t start = pieces_.size();
      describe();
      known = spans.emplace(key, std::pair(start, pieces_.size() - start)).first;
    }
    return std::span(pieces_).subspan(known->second.first, known->second.second);
  }
  static Digest digest(std::string_view item);
  void store(const Lemma& lemma);
  TokenId pair_up(TokenId form, TokenId lemma, bool as_lemma);

  Lexicon& lexicon_;
  std::pair<std::string, TagSet> context_;
  std::map<std::pair<std::string, TagSet>, Cache> caches_;
  Cache* cache_ = nullptr;
  std::vector<Piece> pieces_;
  absl::flat_hash_map<std::uint64_t, TokenId> pairs_;
  std::vector<TokenId> spoken_;
  std::vector<TokenId> lemmas_;
  std::vector<Slot> forms_;
  std::vector<Slot> hosts_;
};

}  // namespace lexigrow
