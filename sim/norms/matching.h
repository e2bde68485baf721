#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/norms/covariates.h"
#include "sim/norms/dictionary.h"
#include "sim/norms/edits.h"
#include "sim/norms/norms.h"

namespace lexigrow {

namespace decision {
inline constexpr const char* kMatched = "matched";
inline constexpr const char* kDoubtful = "doubtful";
inline constexpr const char* kEdited = "edited";
inline constexpr const char* kUnmatched = "unmatched";
inline constexpr const char* kOtherSense = "other_sense";  ///< the word is mostly something else
inline constexpr const char* kInflected = "inflected";     ///< its lemma is another item's word
}  // namespace decision

/// Which corpus words stand for an item, and how sure that is.
struct Match {
  Item item;
  std::string word;                ///< as tables name it; empty if there is none
  std::vector<std::string> words;  ///< more than one if they were learnt apart
  std::uint64_t frequency = 0;     ///< of them all
  std::string decision;
  std::string note;

  [[nodiscard]] bool is_scored() const {
    return frequency > 0 && decision != decision::kOtherSense && decision != decision::kInflected;
  }
};

using Frequencies = std::unordered_map<std::string, std::uint64_t>;

/// All that matching goes by, beside the items and how often each word was heard.
struct MatchingRules {
  Edits edits;
  Dictionary dictionary;
  std::set<std::string> joined;  ///< the phrases that were heard as one word, run together
  bool counts_all_spellings = true;
  bool drops_other_senses = true;
};

/// The items' spellings have been looked up in the dictionary.
std::vector<Match> match_items(const Norms& norms, const MatchingRules& rules,
                               const Frequencies& frequencies);

/// A word of the corpus in one class. Items that share both are one such word.
struct ScoredWord {
  std::string word;
  std::string lexical_class;
  double aoa;  ///< the mean of its items' ages; NaN if none has one
  /// For questions of order: `aoa`, or -infinity or +infinity if it is censored.
  double acquired;
  std::vector<std::string> words = {};  ///< as in Match
  // Of its first item:
  std::string category = {};
  std::string spelling = {};
};

/// Under the corpus's spelling of the word or, failing that, the item's.
std::optional<double> covariate_of(const Covariate& covariate, const ScoredWord& word, int month);

/// Sorted by word, then class.
std::vector<ScoredWord> scored_words(const std::vector<Match>& matches);

}  // namespace lexigrow
