#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace lexigrow {

/// Words are numbered in the order first heard, and admitted words have rows in the order admitted.
/// Neither number ever changes.
using WordId = std::uint32_t;
using Row = std::uint32_t;
inline constexpr Row kNotAdmitted = UINT32_MAX;

/// What has been heard of each word.
struct WordTallies {
  std::uint64_t utterances = 0;
  std::uint64_t tokens = 0;
  // By WordId:
  std::vector<std::string> words;
  std::vector<std::uint64_t> frequency;
  std::vector<std::uint64_t> alone;             ///< tokens that were a whole utterance
  std::vector<std::uint64_t> ending;            ///< tokens that ended a longer utterance
  std::vector<std::uint64_t> utterance_tokens;  ///< its tokens' utterance lengths, summed
  std::vector<std::uint64_t> episodes;          ///< stretches of one transcript that had it
  // By Row:
  std::vector<WordId> admitted;
  std::vector<std::int32_t> admission_month;  ///< the first checkpoint month that can show it

  bool operator==(const WordTallies&) const = default;
  /// Each word's row, or kNotAdmitted.
  [[nodiscard]] std::vector<Row> rows() const;
};

/// The growing vocabulary.
class Vocabulary {
 public:
  Vocabulary(int min_count, WordTallies tallies);

  /// Numbers a word that is about to be heard.
  WordId intern(std::string_view word);

  /// Counts an utterance heard at an age of `month` whole months, and admits the words that are
  /// due.
  void hear(std::span<const WordId> utterance, int month);
  void begin_episode() { ++episode_; }

  [[nodiscard]] Row row(WordId word) const { return rows_[word]; }
  [[nodiscard]] const WordTallies& tallies() const { return tallies_; }

 private:
  std::uint64_t min_count_;
  WordTallies tallies_;
  std::unordered_map<std::string, WordId> ids_;
  std::vector<Row> rows_;
  std::vector<std::uint64_t> last_episode_;
  std::uint64_t episode_ = 1;
};

}  // namespace lexigrow
