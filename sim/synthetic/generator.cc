#include "sim/synthetic/generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "model/random.h"

namespace lexigrow {
namespace {

constexpr int kFirstMonth = 6;
constexpr int kLastMonth = 59;
constexpr int kChildren = 4;
constexpr std::size_t kTopics = 12;
constexpr std::size_t kMostItemsPerClass = 320;

enum Kind { kNoun, kVerb, kAdjective, kDeterminer, kPronoun, kPreposition, kKinds };

struct KindSpec {
  const char* lexical_class;
  double share;  // of the vocabulary
  double delay;  // months added to its words' ages of acquisition
};
constexpr std::array<KindSpec, kKinds> kSpecs = {{{"nouns", 0.58, 0},
                                                  {"verbs", 0.24, 1.5},
                                                  {"adjectives", 0.13, 2},
                                                  {"function_words", 0.015, 6},
                                                  {"function_words", 0.015, 6},
                                                  {"function_words", 0.02, 6}}};

/// Sentence frames, from the shortest. Longer ones become likelier with age.
const std::vector<std::vector<Kind>> kFrames = {
    {kDeterminer, kNoun},
    {kPronoun, kVerb},
    {kVerb, kDeterminer, kNoun},
    {kDeterminer, kAdjective, kNoun},
    {kPronoun, kVerb, kDeterminer, kNoun},
    {kPronoun, kVerb, kPreposition, kDeterminer, kNoun},
    {kPronoun, kVerb, kDeterminer, kAdjective, kNoun},
    {kDeterminer, kNoun, kVerb, kDeterminer, kNoun, kPreposition, kDeterminer, kNoun}};

struct Word {
  std::string text;
  double weight;      // Zipfian, within its kind
  std::size_t topic;  // where it is likeliest
  double onset;       // the age at which it enters the speech
  double solo;        // from 0 to 1: how readily it is said alone
};

using Language = std::array<std::vector<Word>, kKinds>;

std::string coin_word(Random& random, std::size_t syllables, std::set<std::string>& taken) {
  constexpr std::string_view kConsonants = "bdfgklmnprstvz";
  constexpr std::string_view kVowels = "aeiou";
  std::string word;
  while (word.size() < 2 * syllables || !taken.insert(word).second) {
    word += kConsonants[random.below(kConsonants.size())];
    word += kVowels[random.below(kVowels.size())];
  }
  return word;
}

Language make_language(const SyntheticOptions& options) {
  Random random(options.seed, "synthetic language");
  Language language;
  std::set<std::string> taken;
  for (int kind = 0; kind < kKinds; ++kind) {
    const auto size = static_cast<std::size_t>(std::ceil(kSpecs[kind].share * options.words));
    for (std::size_t rank = 0; rank < size; ++rank) {
      const double rarity = static_cast<double>(rank) / static_cast<double>(size);
      language[kind].push_back(
          {coin_word(random, kind >= kDeterminer ? 1 : 2 + random.below(2), taken),
           1 / (static_cast<double>(rank) + 3), random.below(kTopics),
           kFirstMonth + 40 * rarity * random.uniform(), random.uniform()});
    }
  }
  return language;
}

/// Draws the words of one kind that are in use at an age, favouring a topic.
class Sampler {
 public:
  Sampler(const std::vector<Word>& words, int month, std::size_t topic) {
    double total = 0;
    for (const Word& word : words) {
      if (word.onset <= month + 1 || total == 0)
        total += word.weight * (word.topic == topic ? 25 : 1);
      cumulative_.push_back(total);
    }
  }
  std::size_t draw(Random& random) const {
    return std::upper_bound(cumulative_.begin(), cumulative_.end() - 1,
                            random.uniform() * cumulative_.back()) -
           cumulative_.begin();
  }

 private:
  std::vector<double> cumulative_;
};

class Speaker {
 public:
  Speaker(const SyntheticOptions& options, Lexicon& lexicon)
      : language_(make_language(options)),
        random_(options.seed, "synthetic speech"),
        role_(lexicon.intern("Caretaker")) {
    for (int kind = 0; kind < kKinds; ++kind) {
      for (const Word& word : language_[kind]) ids_[kind].push_back(lexicon.intern(word.text));
    }
  }

  /// Talks of one topic until the transcript has `tokens` tokens.
  void talk(int month, std::size_t tokens, Transcript& transcript) {
    const std::size_t topic = random_.below(kTopics);
    std::vector<Sampler> samplers;
    for (const auto& words : language_) samplers.emplace_back(words, month, topic);
    while (transcript.tokens.size() < tokens) {
      const auto lone = static_cast<Kind>(random_.below(kDeterminer));
      const std::size_t word = samplers[lone].draw(random_);
      if (random_.uniform() < 0.5 * std::pow(language_[lone][word].solo, 2)) {
        transcript.tokens.push_back(ids_[lone][word]);
      } else {
        const double length = std::pow(random_.uniform(), 1.5 - month / 60.0);
        for (const Kind kind : kFrames[static_cast<std::size_t>(length * 0.999 * kFrames.size())]) {
          transcript.tokens.push_back(ids_[kind][samplers[kind].draw(random_)]);
        }
      }
      transcript.end_turn(role_);
    }
  }

 private:
  Language language_;
  Random random_;
  TokenId role_;
  std::array<std::vector<TokenId>, kKinds> ids_;
};

constexpr int kYoungestForm = 16;
constexpr int kOldestForm = 30;

struct Planted {
  double aoa;
  std::size_t topic;
};

/// In months, a child is ahead by an amount of its own, and by another for each topic.
std::shared_ptr<Forms> fill_forms(const SyntheticOptions& options,
                                  const std::vector<Planted>& items) {
  Random random(options.seed, "synthetic forms");
  auto forms = std::make_shared<Forms>();
  for (std::uint32_t item = 0; item < items.size(); ++item) forms->items.push_back(item);
  for (int form = 1; form <= options.forms; ++form) {
    forms->ids.push_back(std::to_string(form));
    const int age =
        forms->ages.emplace_back(kYoungestForm + form % (kOldestForm - kYoungestForm + 1));
    const double lead = 3 * random.normal();
    std::array<double, kTopics> interests;
    for (double& interest : interests) interest = 2 * random.normal();
    for (const Planted& item : items) {
      const double odds = std::exp(0.5 * (age + lead + interests[item.topic] - item.aoa));
      forms->responses += random.uniform() < odds / (1 + odds) ? Forms::kYes : Forms::kNo;
    }
  }
  return forms;
}

}  // namespace

Corpus synthetic_corpus(const SyntheticOptions& options, std::shared_ptr<Lexicon> lexicon) {
  constexpr std::size_t kTopicsPerTranscript = 6;
  Corpus corpus;
  corpus.lexicon = std::move(lexicon);
  corpus.roles = {"Caretaker"};
  Speaker speaker(options, *corpus.lexicon);
  const std::size_t size =
      std::max(1, options.tokens / ((kLastMonth - kFirstMonth + 1) * kChildren));
  for (int month = kFirstMonth; month <= kLastMonth; ++month) {
    for (int child = 0; child < kChildren; ++child) {
      Transcript& transcript = corpus.transcripts.emplace_back();
      transcript.session = {month + 0.25 * child, std::string(kSyntheticCorpus),
                            fmt::format("child{}", child + 1),
                            fmt::format("child{}/month{:02}", child + 1, month)};
      for (std::size_t part = 1; part <= kTopicsPerTranscript; ++part) {
        speaker.talk(month, size * part / kTopicsPerTranscript, transcript);
      }
      transcript.tokens.shrink_to_fit();
      transcript.turns.shrink_to_fit();
    }
  }
  return corpus;
}

Norms synthetic_norms(const SyntheticOptions& options) {
  std::vector<Planted> planted;
  const Language language = make_language(options);
  Random random(options.seed, "synthetic norms");
  Norms norms;
  norms.synthetic = true;
  norms.source = "Ages of acquisition were synthetic.";
  for (int kind = 0; kind < kKinds; ++kind) {
    const std::vector<Word>& words = language[kind];
    for (std::size_t rank = 0; rank < std::min(kMostItemsPerClass, words.size() * 3 / 5); ++rank) {
      const Word& word = words[rank];
      const double aoa = std::round(15 + kSpecs[kind].delay - 2.2 * std::log(word.weight) -
                                    4 * word.solo + 1.8 * random.normal());
      Item& item = norms.items.emplace_back(Item{word.text, kSpecs[kind].lexical_class});
      item.status = aoa <= kYoungestForm ? item_status::kAlwaysAbove
                    : aoa > kOldestForm  ? item_status::kNeverReached
                                         : item_status::kOk;
      if (item.status == item_status::kOk) item.aoa = aoa;
      item.spellings = {{word.text}};
      item.is_word = true;
      item.category = item.lexical_class;
      planted.push_back({aoa, word.topic});
    }
  }
  if (options.forms > 0) norms.forms = {fill_forms(options, planted)};
  return norms;
}

}  // namespace lexigrow
