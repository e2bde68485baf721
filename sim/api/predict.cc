#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "model/cosines.h"
#include "sim/analysis/prediction.h"
#include "sim/api/readers.h"
#include "sim/norms/word_class.h"
#include "sim/query/look_up.h"
#include "sim/study/checkpoint_loader.h"

namespace lexigrow {
namespace {

/// Gives any words of a run's speech the ages that its norms lead one to expect.
class AgePredictor {
 public:
  AgePredictor(StoredRun& run, int month)
      : run_(run),
        materials_(run.materials()),
        snapshot_(run.snapshot(month)),
        rows_(tallies().rows()) {
    const Snapshot last = run.snapshot(run.snapshots().rbegin()->first, Detail::kWords);
    list_ = make_word_list(materials_, run.frequencies(last.learner.vocabulary));
    if (!list_.has_norms())
      throw DataError(
          "this run has no norms to base a prediction on; add them with lexigrow report FOLDER "
          "--norms "
          "FILE");
    for (WordId id = 0; id < tallies().words.size(); ++id) ids_[tallies().words[id]] = id;
    for (std::size_t word = 0; word < list_.words.size(); ++word) {
      const ScoredWord& scored = list_.words[word];
      for (const std::string& spelling : scored.words) listed_.emplace(spelling, word);
      if (!std::isnan(scored.aoa)) ages_.insert(scored.aoa);
      if (!std::isnan(scored.aoa)) classes_.insert(scored.lexical_class);
    }
  }

  PredictedAges predict(const std::vector<TypedWord>& typed) {
    std::vector<Asked> asked;
    asked.reserve(typed.size());
    for (const TypedWord& one : typed) asked.push_back(look_up(one));
    guess_classes(asked);
    const std::map<Key, PredictedWord> found = fit(asked);
    PredictedAges table{{}, snapshot_.synthetic || materials_.norms.synthetic};
    for (std::size_t i = 0; i < asked.size(); ++i) {
      Asked& one = asked[i];
      const Interval age =
          one.row == kNotAdmitted ? Interval() : vouch(found.at(key_of(one)), one.notes);
      table.rows.emplace_back(typed[i].word, one.word_class, age.estimate, age.low, age.high,
                              fmt::format("{}", fmt::join(one.notes, "; ")));
    }
    log::warn(
        fmt::format("the predictions are fitted on words that children learn from {:.0f} to {:.0f} "
                    "months. Most "
                    "other words are learnt later than that, so for them trust only the order of "
                    "the predictions",
                    *ages_.begin(), *ages_.rbegin()));
    return table;
  }

 private:
  using Key = std::pair<std::string, std::string>;

  struct Asked {
    std::string word;  // as the learner hears it
    std::string word_class;
    Row row = kNotAdmitted;
    const ScoredWord* listed = nullptr;  // if it is fitted on
    std::vector<std::string> notes = {};
  };

  [[nodiscard]] const WordTallies& tallies() const { return snapshot_.learner.vocabulary; }
  static Key key_of(const Asked& one) {
    return {one.listed == nullptr ? one.word : one.listed->word, one.word_class};
  }

  Asked look_up(const TypedWord& typed) {
    Asked one{as_spelled(typed.word, [&](const std::string& word) { return ids_.contains(word); }),
              typed.word_class.empty() ? "" : tidy_class(typed.word_class)};
    if (!one.word_class.empty() && !classes_.contains(one.word_class)) {
      throw UsageError(fmt::format("'{}' is given the class {}, but the norms' classes are {}",
                                   typed.word, typed.word_class, fmt::join(classes_, ", ")));
    }
    const auto is_admitted = [&] {
      return ids_.contains(one.word) && rows_[ids_[one.word]] != kNotAdmitted;
    };
    if (const auto usual = is_admitted() ? std::nullopt : run_.word_for(one.word);
        usual && usual != one.word)
      one.notes.push_back("counted as " + (one.word = *usual));
    if (!is_admitted()) {
      one.notes.push_back(
          !ids_.contains(one.word)
              ? "never heard"
              : fmt::format("too rare: heard {} times", tallies().frequency[ids_[one.word]]));
      return one;
    }
    one.row = rows_[ids_[one.word]];
    for (auto [entry, end] = listed_.equal_range(one.word); entry != end; ++entry) {
      const ScoredWord& scored = list_.words[entry->second];
      if (!one.word_class.empty() && one.word_class != scored.lexical_class) continue;
      one.word_class = scored.lexical_class;
      if (!std::isnan(scored.aoa)) one.listed = &scored;
      if (!std::isnan(scored.acquired)) {
        one.notes.push_back(
            one.listed != nullptr
                ? fmt::format("in the norms at {:.3g} months, which this prediction does not use",
                              scored.aoa)
            : scored.acquired < 0 ? "in the norms as known at their youngest age"
                                  : "in the norms as not known by their oldest age");
      }
      break;
    }
    if (one.word_class.empty()) one.word_class = class_by_tags(one.word);
    return one;
  }

  /// Empty if its commonest tag is that of no class of the norms.
  [[nodiscard]] std::string class_by_tags(const std::string& word) const {
    using namespace part_of_speech;
    constexpr std::array<std::pair<const char*, PartsOfSpeech>, 6> kClasses = {
        {{"nouns", kNoun},
         {"verbs", kVerb},
         {"adjectives", kAdjective},
         {"adverbs", kAdverb},
         {kFunctionWords, kFunction | kAuxiliary},
         {"other", kName | kInterjection}}};
    std::string commonest;
    double most = 0;
    for (const auto& [name, parts] : kClasses) {
      const Dictionary::Tally tally = materials_.rules.dictionary.tally(word, parts);
      if (tally.is_telling() && tally.fitting > most)
        std::tie(commonest, most) = std::pair(name, tally.fitting);
    }
    if (!classes_.contains(commonest) && is_listed({"verbs", "adjectives", "adverbs"}, commonest))
      commonest = "predicates";
    return classes_.contains(commonest) ? commonest : "";
  }

  /// A word that has no class takes the commonest among the five nearest of the norms' words.
  void guess_classes(std::vector<Asked>& asked) {
    std::vector<std::pair<Row, std::string>> known;  // with their classes
    for (const auto& [spelling, word] : listed_) {
      if (ids_.contains(spelling) && rows_[ids_[spelling]] != kNotAdmitted &&
          !std::isnan(list_.words[word].aoa))
        known.emplace_back(rows_[ids_[spelling]], list_.words[word].lexical_class);
    }
    std::optional<Cosines> cosines;
    for (Asked& one : asked) {
      if (one.row == kNotAdmitted || !one.word_class.empty()) continue;
      if (classes_.size() == 1) {
        one.word_class = *classes_.begin();
        continue;
      }
      if (!cosines) cosines.emplace(*run_.require_vectors("svd", snapshot_));
      std::vector<std::pair<float, std::size_t>> nearest;  // minus the cosine, and the place
      for (std::size_t i = 0; i < known.size(); ++i) {
        if (cosines->has_vector(one.row) && cosines->has_vector(known[i].first))
          nearest.emplace_back(-cosines->between(one.row, known[i].first), i);
      }
      const auto end = nearest.begin() + std::min<std::ptrdiff_t>(5, std::ssize(nearest));
      std::partial_sort(nearest.begin(), end, nearest.end());
      std::map<std::string, int> votes;
      one.word_class = known.empty() ? "" : known.back().second;
      for (const auto& near : std::span(nearest.begin(), end)) {
        const std::string& word_class = known[near.second].second;
        if (const int count = ++votes[word_class]; count > votes[one.word_class])
          one.word_class = word_class;
      }
      one.notes.emplace_back("its class is guessed from its neighbours");
    }
  }

  std::map<Key, PredictedWord> fit(const std::vector<Asked>& asked) {
    std::set<Key> further;
    for (const Asked& one : asked) {
      if (one.row != kNotAdmitted && one.listed == nullptr) further.insert(key_of(one));
    }
    WordList list = list_;
    std::set<std::string> tracked(materials_.spellings.begin(), materials_.spellings.end());
    for (const auto& [word, word_class] : further) {
      list.words.push_back({word, word_class, kNoValue, kNoValue, {word}, "", word});
      if (!materials_.learnt.contains(word)) tracked.insert(word);
    }
    list.asked = further.size();
    materials_.spellings.assign(tracked.begin(), tracked.end());
    const VariantRuns variant{run_.variant(), &materials_,
                              std::make_shared<Catalogue>(run_.catalogue())};
    const Recorder recorder(variant.variant.settings, materials_);
    Seconds unused;
    Moment moment{recorder.record(snapshot_, true, unused)};
    RunSummary summary{run_.months()};
    for (const WordId word : tallies().admitted) summary.admitted.push_back(tallies().words[word]);
    recorder.add_external_models(moment.record, summary, false);
    Checkpoint checkpoint = complete(moment, variant, recorder, list, &snapshot_);
    moment.so_far = {&checkpoint, 1};
    moment.is_last = true;
    std::map<Key, PredictedWord> found;
    for (PredictedWord& word : predict_asked(moment, list))
      found[{word.word, word.word_class}] = word;
    if (found.empty())
      throw DataError(
          "too few of the norms' words are heard to base a prediction on; that needs 20");
    return found;
  }

  /// Missing, with a note, if the fit says too little of such a word.
  [[nodiscard]] Interval vouch(const PredictedWord& word, std::vector<std::string>& notes) const {
    if (word.is_rare) notes.emplace_back("too rare: heard less often than 99% of the norms' words");
    if (word.is_unlike) notes.emplace_back("used unlike any of the norms' words");
    if (word.is_rare || word.is_unlike) return {};
    if (word.predicted.estimate > *ages_.rbegin() || word.predicted.estimate < *ages_.begin())
      notes.emplace_back("beyond the norms' ages, so it may lie much further out");
    return word.predicted;
  }

  StoredRun& run_;
  Materials materials_;
  Snapshot snapshot_;
  std::vector<Row> rows_;
  WordList list_;
  std::unordered_map<std::string, WordId> ids_;
  std::multimap<std::string, std::size_t> listed_;  // the list's words, by each spelling
  std::set<double> ages_;
  std::set<std::string> classes_;
};

}  // namespace

PredictedAges predict(StoredRun& run, const std::vector<TypedWord>& words, std::optional<int> month,
                      Observer& observer) {
  const log::Scope scope(observer);
  if (words.empty()) throw UsageError("give the words to predict");
  return AgePredictor(run, run.checkpoint(month)).predict(words);
}

}  // namespace lexigrow
