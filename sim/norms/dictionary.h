#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "replay/corpus.h"
#include "sim/norms/norms.h"

namespace lexigrow {

/// What a corpus says of its own words: which lemma and part of speech each spoken form has.
/// It is empty where the corpus could not be read beforehand.
class Dictionary {
 public:
  struct Entry {
    std::string word;    ///< as the learner hears it
    std::string spoken;  ///< empty where it is not known
    PartsOfSpeech parts = 0;
    std::uint64_t count = 0;
    std::int32_t first_month = 0;
    std::int32_t input_from = 0;  ///< the first month of the input in which it was counted
  };
  /// Of one word's tokens.
  struct Tally {
    double all = 0;
    double tagged = 0;
    double fitting = 0;      ///< of those tagged
    double capitalised = 0;  ///< of those fitting

    /// Whether enough are tagged to go by.
    [[nodiscard]] bool is_telling() const {
      return tagged >= 10 || (tagged > 0 && 2 * tagged >= all);
    }
  };

  Dictionary() = default;
  explicit Dictionary(std::vector<Entry> entries);
  /// `transcripts` are in age order.
  Dictionary(std::span<const Transcript* const> transcripts, const Lexicon& lexicon);

  /// With what `earlier` has from input that began before this one's.
  [[nodiscard]] Dictionary after(const Dictionary& earlier) const;

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] bool has_tags() const { return nouns_.tagged > 0; }
  [[nodiscard]] double tokens() const { return nouns_.all; }
  /// Whether a capital says nothing of a noun, as in German.
  [[nodiscard]] bool capitalises_nouns() const { return 2 * nouns_.capitalised > nouns_.fitting; }
  [[nodiscard]] Tally tally(const std::string& word, PartsOfSpeech fitting) const;
  /// How often a spoken form is heard as a word.
  [[nodiscard]] double count(const std::string& form, const std::string& word) const;
  /// For a word that it has.
  [[nodiscard]] int first_month(const std::string& word) const;

  /// The word as which a spoken form is most often heard, among its `fitting` uses if it has any.
  [[nodiscard]] std::optional<std::string> word_for(const std::string& form,
                                                    PartsOfSpeech fitting) const;

  /// Sets `heard_as` in every spelling of the items, and adds the other ways in which the corpus
  /// writes them.
  void look_up(std::span<Item> items) const;

 private:
  using Index = std::unordered_map<std::string, std::vector<std::uint32_t>>;

  std::vector<Entry> entries_;  // sorted
  Index by_word_;
  Index by_spoken_;
  Tally nouns_;  // of all tokens
};

}  // namespace lexigrow
