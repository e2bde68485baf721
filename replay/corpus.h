#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "replay/lexicon.h"

namespace lexigrow {

inline constexpr double kDaysPerMonth = 30.4375;

/// An age in months of kDaysPerMonth, and the whole months that the calendar gives. They disagree
/// near the ends of long and short months.
struct Age {
  double months = 0;
  int whole_months = static_cast<int>(months);

  [[nodiscard]] double value(bool by_calendar) const {
    return by_calendar && static_cast<int>(months) != whole_months
               ? std::clamp(months, 1.0 * whole_months, whole_months + 0.999)
               : months;
  }
};

/// The corpus label of generated speech. Results from any speech so labelled say so.
inline constexpr std::string_view kSyntheticCorpus = "synthetic";

/// The label of children whom the input does not tell apart.
inline constexpr std::string_view kUnknownChild = "unknown";

/// Who heard a transcript, and when.
struct Session {
  double age = 0;  ///< months
  std::string corpus;
  std::string child;
  std::string transcript;

  bool operator==(const Session&) const = default;
  /// Names recur across corpora, so this is what identifies a child.
  [[nodiscard]] std::string child_key() const {
    return corpus.empty() ? child : corpus + "/" + child;
  }
};

/// What the input says of who a child is, beyond a label.
struct ChildClues {
  bool is_settled = true;  ///< the label is the user's own, and stands as it is
  bool is_named = false;   ///< the label is a name and not a folder
  std::optional<bool> is_female;
  std::optional<int> birth;  ///< as a day's number
  int birth_slack = 0;       ///< in days: how far out it may be, if it is the date minus the age
  std::string id;            ///< in childes-db
  bool has_pid = false;      ///< TalkBank has given the transcript an identifier
  bool is_in_collection = false;  ///< it came in a whole collection of corpora from CHILDES

  [[nodiscard]] bool is_in_childes() const { return has_pid || is_in_collection || !id.empty(); }
};

/// How much of some speech has lemmas. Both are 0 where the input gives its tokens one way only.
struct Coverage {
  std::uint64_t spoken = 0;    ///< words
  std::uint64_t analysed = 0;  ///< of those, in utterances that have lemmas

  Coverage& operator+=(const Coverage& more) {
    spoken += more.spoken;
    analysed += more.analysed;
    return *this;
  }
};

/// The speech heard in one session, in the order spoken.
struct Transcript {
  struct Turn {
    std::uint32_t end = 0;  ///< one past the utterance's last token
    TokenId role = 0;
  };

  Session session;
  std::vector<TokenId> tokens;
  std::vector<Turn> turns;
  ChildClues clues = {};
  Coverage coverage = {};

  /// Makes the tokens added since the last turn an utterance. False if there are none.
  bool end_turn(TokenId role) {
    if (open_tokens() == 0) return false;
    turns.push_back({static_cast<std::uint32_t>(tokens.size()), role});
    return true;
  }
  [[nodiscard]] std::size_t open_tokens() const {
    return tokens.size() - (turns.empty() ? 0 : turns.back().end);
  }
  [[nodiscard]] std::span<const TokenId> utterance(std::size_t turn) const {
    const std::size_t start = turn == 0 ? 0 : turns[turn - 1].end;
    return {tokens.data() + start, turns[turn].end - start};
  }
};

/// Input that is not replayed: a whole transcript, or some of its utterances.
struct Exclusion {
  std::string transcript;
  std::string reason;  ///< one of those below
  std::string detail;
  std::uint64_t utterances = 0;  ///< 0 where the whole transcript is left out
  std::uint64_t whole_size = 0;  ///< then, how many it has that could have been heard, if known

  bool operator<(const Exclusion& other) const {
    return std::tie(transcript, reason, detail, utterances, whole_size) <
           std::tie(other.transcript, other.reason, other.detail, other.utterances,
                    other.whole_size);
  }
  bool operator==(const Exclusion&) const = default;
};

namespace reason {
inline constexpr const char* kNoAge = "no age";
inline constexpr const char* kAgeOutOfRange = "age out of range";
inline constexpr const char* kAmbiguousChild = "ambiguous child";
inline constexpr const char* kNoChild = "no child";
inline constexpr const char* kDuplicate = "duplicate";
inline constexpr const char* kUnreadable = "unreadable";
inline constexpr const char* kFiltered = "filtered out";
inline constexpr const char* kUndeclaredSpeaker = "undeclared speaker";
inline constexpr const char* kUnlabelledSpeaker = "unlabelled speaker";
inline constexpr const char* kAdultSpeech = "adult speech";
inline constexpr const char* kNoTokens = "no tokens";
inline constexpr const char* kOtherLanguage = "other language";
}  // namespace reason

/// The detail of reason::kNoTokens where words were spoken.
inline constexpr const char* kNoLemmas = "no %mor tier or stems";

struct Corpus {
  /// Of words and roles. Corpora that are replayed together share one.
  std::shared_ptr<Lexicon> lexicon = std::make_shared<Lexicon>();
  std::vector<Transcript> transcripts;  ///< in replay order
  std::vector<Exclusion> excluded;
  std::set<std::string> roles;                     ///< of all speakers, heard or not
  std::map<std::string, std::uint64_t> languages;  ///< utterances in each, wanted or not
  bool has_replayed_speech = false;                ///< from a table that `lexigrow replay` wrote
  std::vector<std::string> notes;                  ///< how the input was interpreted, for the log
  std::vector<std::string> warnings;
  /// For each path given: a line for each of its files, with its digest and any name below that
  /// path.
  std::map<std::string, std::string> listings;
};

}  // namespace lexigrow
