#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/memo.h"
#include "model/transcript_counts.h"
#include "sim/catalogue/catalogue.h"
#include "sim/catalogue/record.h"
#include "sim/norms/matching.h"

/// What the analyses are given.
namespace lexigrow {

inline constexpr const char* kAllClasses = "all";

/// The words that a variant is scored on.
struct WordList {
  struct Class {
    std::string name;
    std::vector<std::size_t> words;
  };

  std::vector<Match> matches;                 ///< one for each of the norms' items, in their order
  std::vector<std::shared_ptr<Forms>> forms;  ///< the norms'
  /// Sorted by word. Without norms, every admitted word, with no age.
  std::vector<ScoredWord> words;
  std::vector<Class> classes;  ///< nouns, verbs, the rest, and last kAllClasses

  /// The last so many `words` are not the norms': a user has asked for their predicted ages.
  std::size_t asked = 0;

  /// For each of the `matches`, its place in `words`; kMissing if it is not scored.
  [[nodiscard]] std::vector<std::int32_t> words_of_items() const {
    std::map<std::pair<std::string_view, std::string_view>, std::int32_t> places;
    for (std::int32_t word = 0; word < std::ssize(words); ++word)
      places[{words[word].word, words[word].lexical_class}] = word;
    std::vector<std::int32_t> found;
    found.reserve(matches.size());
    for (const Match& match : matches)
      found.push_back(match.is_scored() ? places.at({match.word, match.item.lexical_class})
                                        : kMissing);
    return found;
  }
  [[nodiscard]] bool has_norms() const { return !matches.empty(); }
};

/// The measures of a WordList's words at one month. A run's checkpoints are all held at once, so
/// once the analyses have seen one that is not the last, frequency is the only measure that it
/// keeps.
struct Checkpoint {
  Totals totals;
  std::vector<NetworkSummary> networks;
  std::vector<std::int32_t> places;  ///< each word's index in the month's Record, or kMissing
  std::vector<Measure> measures;     ///< the catalogue's, in its order, by word of the list
  std::vector<bool> admitted;
  /// The models that group words little better than chance. The learning analysis fills it.
  std::set<std::string> near_chance;

  [[nodiscard]] int month() const { return totals.month; }
  [[nodiscard]] const Measure* find(const std::string& name) const {
    return find_measure(measures, name);
  }
  [[nodiscard]] const std::vector<double>& frequency() const { return find(kFrequency)->values; }
  [[nodiscard]] bool is_admitted(std::size_t word) const { return admitted[word]; }
};

/// A model's words that have a category or class, each linked to the nearest of the others.
struct Grouping {
  static constexpr std::size_t kNearest = 5;

  std::string model;
  std::vector<std::size_t> words;     ///< of the list
  std::vector<std::int32_t> nearest;  ///< kNearest places in `words` for each
};

/// Places in a WordList, or in some other list of words.
using Words = std::vector<std::size_t>;

/// The `values` at these places.
template <class Value>
std::vector<Value> pick(const std::vector<Value>& values, const Words& places) {
  std::vector<Value> picked;
  picked.reserve(places.size());
  for (const std::size_t place : places) picked.push_back(values[place]);
  return picked;
}

/// A result that is taken over words. Two variants are contrasted on the words that both have.
struct WordScores {
  /// A statistic's value, and its values with each word left out in turn.
  using Jackknifed = std::pair<double, std::vector<double>>;
  using ByStatistic = std::map<std::string, Jackknifed>;

  std::string word_class;  ///< empty if it can be taken in every class
  std::string measure;
  double threshold = kNoValue;
  std::vector<bool> has;  ///< by word of the list
  std::function<ByStatistic(const Words&)> compute;
};

/// The results that runs with the same counts have alike.
struct CommonResults {
  std::vector<std::string> learning_models;  ///< whose results are each run's own
  Memo memo;
};

/// All that is known of one checkpoint. It is large, so it lasts only while the analyses see it.
struct Moment {
  Record record;  ///< with its links in the order of the catalogue's thresholds
  /// By model, at the main threshold: in the whole vocabulary, whatever `network.within` says.
  std::vector<std::vector<double>> vocabulary_densities;
  std::span<Checkpoint> so_far;  ///< the run's checkpoints, ending with this one
  bool is_last = false;
  const std::vector<bool>* admitted_at_last = nullptr;  ///< by word of the list
  /// At the last month, with a column for each of the record's words. It may have no rows.
  TranscriptCounts transcripts;

  // The analyses add these.
  std::vector<Grouping> groupings;  ///< for the report's picture of the network
  std::vector<WordScores> scores;   ///< if Subject::is_contrasted

  CommonResults* common = nullptr;  ///< null if no other run has these counts

  [[nodiscard]] const Checkpoint& now() const { return so_far.back(); }

  /// What `make` returns, from an earlier run if it can be. That must depend only on the speech,
  /// the norms and, unless it is empty, this `model`. `what` tells it from other such results.
  template <class Make>
  auto once(const std::string& what, const std::string& model, const Make& make) const {
    if (common == nullptr || is_listed(common->learning_models, model)) return make();
    return common->memo.get(what + " " + model + " " + std::to_string(record.month), make);
  }
};

}  // namespace lexigrow
