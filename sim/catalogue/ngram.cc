#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "sim/catalogue/model.h"

namespace lexigrow {
namespace {

using Numbers = std::vector<std::uint64_t>;

constexpr int kHighestOrder = 5;
/// Stands for the words before an utterance's first.
constexpr WordId kPadding = UINT32_MAX;

/// Numbers pairs of a history and a word, in the order first seen.
class PairIndex {
 public:
  explicit PairIndex(Numbers keys) : keys_(std::move(keys)) {
    for (const std::uint64_t key : keys_) places_.emplace(key, places_.size());
  }

  std::size_t place(std::uint64_t history, WordId word) {
    const auto [entry, is_new] = places_.try_emplace(history << 32U | word, keys_.size());
    if (is_new) keys_.push_back(entry->first);
    return entry->second;
  }
  [[nodiscard]] const Numbers& keys() const { return keys_; }

 private:
  Numbers keys_;
  absl::flat_hash_map<std::uint64_t, std::uint32_t> places_;
};

/// Interpolated Witten–Bell. History 0 is the empty one, and each other is a shorter one with an
/// older word before it.
class Ngram : public WordModel {
 public:
  Ngram(int order, int min_count, const NamedArrays& state)
      : order_(order),
        min_count_(min_count),
        histories_(state.get<Numbers>("histories")),
        ngrams_(state.get<Numbers>("ngrams")),
        counts_(state.get<Numbers>("counts")),
        surprisal_(state.get<std::vector<double>>("surprisal")),
        followers_(histories_.keys().size() + 1) {
    constexpr const char* kDamaged = "the snapshot's n-gram counts are damaged";
    if (counts_.size() != ngrams_.keys().size()) throw DataError(kDamaged);
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      const std::uint64_t history = ngrams_.keys()[i] >> 32U;
      if (history >= followers_.size()) throw DataError(kDamaged);
      followers_[history].tokens += static_cast<double>(counts_[i]);
      ++followers_[history].types;
    }
  }

  void hear(const Hearing& hearing) override {
    const std::span<const WordId> words = hearing.words;
    for (std::size_t at = 0; at < words.size(); ++at) {
      const WordId word = words[at];
      double probability = 1 / (followers_[0].types + 1);
      std::uint64_t history = 0;
      bool is_scored = false;
      for (std::size_t length = 0; length < order_; ++length) {
        if (length > 0)
          history = 1 + histories_.place(history, length <= at ? words[at - length] : kPadding);
        const std::size_t ngram = ngrams_.place(history, word);
        if (history == followers_.size()) followers_.emplace_back();
        if (ngram == counts_.size()) counts_.push_back(0);
        Followers& seen = followers_[history];
        const std::uint64_t count = counts_[ngram]++;
        if (seen.tokens > 0) {
          probability =
              (static_cast<double>(count) + seen.types * probability) / (seen.tokens + seen.types);
        }
        if (length == 0) is_scored = count >= min_count_;
        ++seen.tokens;
        seen.types += count == 0 ? 1 : 0;
      }
      if (2 * std::size_t{word} >= surprisal_.size())
        surprisal_.resize(2 * (std::size_t{word} + 1));
      if (!is_scored) continue;
      surprisal_[2 * std::size_t{word}] -= std::log2(probability);
      ++surprisal_[2 * std::size_t{word} + 1];
    }
  }

  NamedArrays state() override {
    return {{{"histories", histories_.keys()},
             {"ngrams", ngrams_.keys()},
             {"counts", counts_},
             {"surprisal", surprisal_}}};
  }

 private:
  struct Followers {
    double tokens = 0;
    double types = 0;
  };

  std::size_t order_;
  std::uint64_t min_count_;
  PairIndex histories_;
  PairIndex ngrams_;
  Numbers counts_;
  std::vector<double> surprisal_;     // by WordId: the sum in bits, then the tokens scored
  std::vector<Followers> followers_;  // by history
};

class NgramModel : public Cloneable<NgramModel, Model> {
 public:
  [[nodiscard]] std::string name() const override { return "ngram"; }
  [[nodiscard]] std::string label() const override { return "n-gram"; }

  std::vector<Declaration> declare(const LearnerConfig& /*learner*/, const Need& used) override {
    return {{"ngram.order", kLearning, field::whole(order_, 1, kHighestOrder),
             "The words in an n-gram, for the model `ngram`", used}};
  }

  [[nodiscard]] std::vector<StateArray> state() const override {
    using enum StateArray::Use;
    return {{"histories", Numbers(), kLearning},
            {"ngrams", Numbers(), kLearning},
            {"counts", Numbers(), kLearning},
            {"surprisal", std::vector<double>(), kMeasures}};
  }

  [[nodiscard]] bool learns() const override { return true; }
  [[nodiscard]] std::unique_ptr<WordModel> make_learner(const LearnerConfig& learner,
                                                        const NamedArrays& state) const override {
    return std::make_unique<Ngram>(order_, learner.min_count, state);
  }

  [[nodiscard]] std::vector<MeasureSpec> measures() const override {
    return {{"ngram_surprisal", "n-gram surprisal", MeasureSpec::Transform::kNone,
             MeasureSpec::kFurther, MeasureSpec::Shown::kHeadline, [](const WordAt& word) {
               const auto& sums = word.state.get<std::vector<double>>("surprisal");
               const std::size_t at = 2 * std::size_t{word.id};
               return at + 1 < sums.size() && sums[at + 1] > 0 ? sums[at] / sums[at + 1] : kNoValue;
             }}};
  }

  [[nodiscard]] Cost cost(const Workload& work) const override {
    constexpr double kSecondsPerLookup = 2e-8;
    // The share of tokens that bring a new n-gram or history, as in child-directed English.
    constexpr std::array<double, kHighestOrder> kNew = {0.005, 0.08, 0.4, 1.1, 2};
    const double entries = std::min(kNew.at(order_ - 1) * work.tokens,
                                    order_ <= 2 ? work.distinct_pairs / 2 : HUGE_VAL);
    return {(2 * order_ - 1) * work.tokens * kSecondsPerLookup, 0, 7 * entries, 64 * entries};
  }

  [[nodiscard]] std::vector<std::string> methods(const LearnerConfig& learner) const override {
    return {fmt::format(
        "A word's surprisal was its mean under an incremental {}-gram model with interpolated "
        "Witten-Bell smoothing, over its tokens after the first {}, each scored before it was "
        "counted.",
        order_, learner.min_count)};
  }

 private:
  int order_ = 2;
};

}  // namespace

std::unique_ptr<Model> ngram_model() { return std::make_unique<NgramModel>(); }

}  // namespace lexigrow
