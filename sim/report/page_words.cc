#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "sim/report/page_data.h"
#include "sim/report/privacy.h"

namespace lexigrow {
namespace {

using nlohmann::json;

constexpr std::size_t kMostWords = 700;
/// A list of up to this many, such as any form of Wordbank, is shown whole.
constexpr std::size_t kMostWhole = 1000;
constexpr std::size_t kMostItems = 3000;
constexpr std::size_t kNeighboursShown = 6;

/// Whole numbers from 0, or missing, in half the room of JSON. Each is one more than its value, in
/// five bits to a character from the lowest, with 32 added while more follow. words.js unpacks it.
struct Packed {
  void add(double value) {
    for (auto rest = value >= 0 ? static_cast<std::uint64_t>(std::llround(value)) + 1 : 0;;
         rest /= 32) {
      text += static_cast<char>('>' + rest % 32 + (rest < 32 ? 0 : 32));
      if (rest < 32) return;
    }
  }

  std::string text;
};

/// The most frequent words of the list that may be shown, in its order.
std::vector<std::size_t> choose_words(const Checkpoint& last, const WordList& list) {
  const std::vector<double>& frequency = last.frequency();
  std::vector<std::size_t> words(frequency.size());
  std::iota(words.begin(), words.end(), 0);
  std::erase_if(words, [&](std::size_t word) {
    return list.words[word].word == kWithheld || !(list.has_norms() || last.is_admitted(word));
  });
  std::stable_sort(words.begin(), words.end(), [&](std::size_t a, std::size_t b) {
    return std::fmax(frequency[a], 0) > std::fmax(frequency[b], 0);
  });
  if (words.size() > kMostWhole) words.resize(kMostWords);
  std::sort(words.begin(), words.end());
  return words;
}

/// The spoken forms that are counted as one of the page's words, and are said often enough to have
/// been admitted themselves. No other word of the corpus gets on to the page for the search.
json describe_forms(const VariantRuns& runs, const VariantResults& result,
                    const std::vector<std::size_t>& words) {
  const Dictionary& dictionary = runs.materials->rules.dictionary;
  absl::flat_hash_set<std::string_view> shown;
  for (const std::size_t word : words) shown.insert(result.list->words[word].word);
  const absl::flat_hash_set<std::string_view> names(result.run.names.begin(),
                                                    result.run.names.end());
  json forms = json::object();
  for (const Dictionary::Entry& entry : dictionary.entries()) {
    if (!entry.spoken.empty() && entry.spoken != entry.word && shown.contains(entry.word) &&
        !names.contains(entry.spoken) &&
        dictionary.count(entry.spoken, entry.word) >= runs.variant.settings.learner.min_count &&
        dictionary.word_for(entry.spoken, part_of_speech::kAny) == entry.word)
      forms[entry.spoken] = entry.word;
  }
  return forms;
}

/// Why an item is not scored, as the end of a sentence; empty if it is scored.
std::string why_unscored(const Match& match) {
  if (match.is_scored()) return {};
  if (match.decision == decision::kOtherSense) return "it is mostly heard in another sense";
  if (match.decision == decision::kInflected) return "it is counted as a form of another item";
  if (match.decision == decision::kEdited && match.word.empty())
    return "norms.matches leaves it out";
  return match.note.starts_with("the corpus") ? match.note : "it is never heard";
}

/// Its name, word, class, age of acquisition or else status, why it is not scored, and then the
/// other spellings by which a search finds it.
json describe_item(const Match& match) {
  const Item& item = match.item;
  json data = {item.name, match.word, item.lexical_class,
               std::isnan(item.aoa) ? json(item.status) : page_number(item.aoa),
               why_unscored(match)};
  std::set<std::string> spellings = {normalise(item.name)};
  for (const Spelling& spelling : item.spellings) {
    if (!spelling.is_learnt) spellings.insert(spelling.word);
  }
  if (match.is_scored() && match.word != kWithheld)
    spellings.insert(match.words.begin(), match.words.end());
  spellings.erase(item.name);
  for (const std::string& spelling : spellings) data.push_back(spelling);
  return data;
}
json describe_list(const WordList& list, const std::vector<std::size_t>& words) {
  json data = {{"words", json::array()},
               {"items", json::array()},
               {"isWhole", words.size() == list.words.size()}};
  absl::flat_hash_set<std::string_view> shown;
  for (const std::size_t word : words) {
    const ScoredWord& scored = list.words[word];
    shown.insert(scored.word);
    data["words"].push_back(
        {scored.word, scored.lexical_class, scored.category, page_number(scored.aoa)});
  }
  for (const Match& match : list.matches) {
    if (list.matches.size() <= kMostItems || shown.contains(match.word))
      data["items"].push_back(describe_item(match));
  }
  return data;
}

/// The words that are someone's neighbour, on the whole page.
class Neighbours {
 public:
  std::size_t place_of(const std::string& word) {
    const auto [found, is_new] = places_.try_emplace(word, words.size());
    if (is_new) words.push_back(word);
    return found->second;
  }

  std::vector<std::string> words;

 private:
  absl::flat_hash_map<std::string, std::size_t> places_;
};

class MonthWriter {
 public:
  MonthWriter(const VariantResults& result, const std::vector<std::size_t>& words,
              Neighbours& neighbours)
      : result_(result),
        words_(words),
        neighbours_(neighbours),
        shown_as_(result.list->words.size(), kNoValue) {
    for (std::size_t i = 0; i < words.size(); ++i) shown_as_[words[i]] = static_cast<double>(i);
  }

  json write(const ExploredMonth& checkpoint) {
    json month = {{"month", checkpoint.month()}, {"models", json::object()}};
    for (const Measure& measure : checkpoint.measures) {
      if (measure.spec->shown == MeasureSpec::Shown::kHeadline || measure.name == kFrequency ||
          measure.name == kDiversity)
        month["measures"][measure.name] = values_of(measure);
    }
    for (const ExploredMonth::Nearest& around : checkpoint.nearest) {
      month["models"][around.model] = {
          {"nearest", nearest(checkpoint, around)},
          {"threshold", checkpoint.find(density_of(around.model))->threshold}};
    }
    for (const Grouping& row : checkpoint.groupings) {
      Packed links;  // each word, then its nearest
      for (std::size_t i = 0; i < row.nearest.size(); ++i) {
        if (i % Grouping::kNearest == 0) links.add(shown_as_[row.words[i / Grouping::kNearest]]);
        links.add(shown_as_[row.words[row.nearest[i]]]);
      }
      month["models"][row.model]["links"] = links.text;
    }
    return month;
  }

 private:
  /// Packed if they are counts, and otherwise an array.
  [[nodiscard]] json values_of(const Measure& measure) const {
    if (std::all_of(words_.begin(), words_.end(), [&](std::size_t word) {
          const double value = measure.values[word];
          return std::isnan(value) || (value >= 0 && value < 1e15 && value == std::trunc(value));
        })) {
      Packed counts;
      for (const std::size_t word : words_) counts.add(measure.values[word]);
      return counts.text;
    }
    json values = json::array();
    for (const std::size_t word : words_) values.push_back(page_number(measure.values[word]));
    return values;
  }

  std::string nearest(const Checkpoint& checkpoint, const ExploredMonth::Nearest& around) {
    Packed all;
    for (const std::size_t word : words_) {
      const std::int32_t place = checkpoint.places[word];
      for (std::size_t i = 0; i < kNeighboursShown; ++i) {
        const std::int32_t row = place == kMissing || i >= around.count
                                     ? kMissing
                                     : around.rows[place * around.count + i];
        all.add(row == kMissing
                    ? kNoValue
                    : static_cast<double>(neighbours_.place_of(result_.run.admitted.at(row))));
      }
    }
    return all.text;
  }

  const VariantResults& result_;
  const std::vector<std::size_t>& words_;
  Neighbours& neighbours_;
  std::vector<double> shown_as_;  // by word of the list
};

}  // namespace

json page_words(const Study& study, const Results& results) {
  SharedValues shared;
  Neighbours neighbours;
  std::map<std::pair<const WordList*, int>, std::size_t> forms;  // by list and `min_count`
  json data = {{"variants", json::array()}};
  for (std::size_t variant = 0; variant < study.variants.size(); ++variant) {
    const VariantResults& result = results.variants[variant];
    if (result.explored.empty()) break;
    const VariantRuns& runs = study.variants[variant];
    const std::vector<std::size_t> words = choose_words(result.explored.back(), *result.list);
    const int min_count = runs.variant.settings.learner.min_count;
    const auto [known, is_new] = forms.try_emplace({result.list.get(), min_count});
    if (is_new) known->second = shared.add(describe_forms(runs, result, words));
    json months = json::array();
    MonthWriter writer(result, words, neighbours);
    // The last first, so that the commonest neighbours get the shortest numbers.
    for (std::size_t i = result.explored.size(); i-- > 0;)
      months[i] = writer.write(result.explored[i]);
    data["variants"].push_back({{"list", shared.add(describe_list(*result.list, words))},
                                {"forms", known->second},
                                {"minCount", min_count},
                                {"months", std::move(months)}});
  }
  data["neighbours"] = neighbours.words;
  data["shared"] = shared.all();
  return data;
}

}  // namespace lexigrow
