#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "model/random.h"
#include "sim/analysis/prose.h"
#include "sim/analysis/seeds.h"

namespace lexigrow {
namespace {

constexpr std::size_t kNearest = Grouping::kNearest;
constexpr int kShuffles = 199;

struct LearningRow {
  int month = 0;
  std::string model;
  std::string labels;
  std::size_t n = 0;
  double agreement = kNoValue;
  double chance = kNoValue;
  double p = kNoValue;
  bool is_near_chance = false;
};

const Table<LearningRow> kLearningTable{
    "learning",
    "Whether the learner groups words by kind. A row for each model with vectors.",
    {"variant",
     "seed",
     {"month", &LearningRow::month, {}, kInBoth},
     {"model", &LearningRow::model, "The model whose vectors are tested", kAsKey},
     {"labels", &LearningRow::labels,
      "The kinds: `category` for nouns by category, or else `word_class`", kInBoth},
     {"n", &LearningRow::n, "The admitted words that have a kind", kInBoth},
     {"category_agreement", &LearningRow::agreement,
      "The share of a word's five nearest that are of its kind", kInBoth},
     {"chance", &LearningRow::chance, "That share if the kinds were dealt at random", kInBoth},
     {"p", &LearningRow::p, "Of the agreement, from 199 shuffles of the kinds"}}};

/// The admitted words that have a vector and a label, each once.
struct Labelled {
  Labelled(const Checkpoint& checkpoint, const WordList& list, const Matrix& vectors,
           bool by_category) {
    std::map<std::string, std::size_t> numbers;
    std::set<std::int32_t> taken;
    for (std::size_t word = 0; word < list.words.size(); ++word) {
      const ScoredWord& scored = list.words[word];
      const std::string& label = by_category ? scored.category : scored.lexical_class;
      if (!checkpoint.is_admitted(word) || label.empty() || label == kUnknownClass ||
          (by_category && scored.lexical_class != "nouns"))
        continue;
      const std::int32_t place = checkpoint.places[word];
      const auto vector = vectors.row(place);
      if (std::all_of(vector.begin(), vector.end(), [](float x) { return x == 0; }) ||
          !taken.insert(place).second)
        continue;
      places.push_back(place);
      in_list.push_back(word);
      labels.push_back(numbers.try_emplace(label, numbers.size()).first->second);
      sizes.resize(numbers.size());
      ++sizes[labels.back()];
    }
  }

  std::vector<Row> places;
  std::vector<std::size_t> in_list;
  std::vector<std::size_t> labels;
  std::vector<double> sizes;  // by label
};

void score(LearningRow& row, Labelled words, const Matrix& vectors,
           std::vector<Grouping>& groupings) {
  row.n = words.places.size();
  if (row.n <= 2 * kNearest || words.sizes.size() < 2) return;
  groupings.push_back(
      {row.model, std::move(words.in_list),
       link_words(vectors.select(words.places), std::array{1.0}, kNearest).nearest});
  const std::vector<std::int32_t>& nearest = groupings.back().nearest;
  const auto agreeing = [&] {
    std::size_t count = 0;
    for (std::size_t word = 0; word < row.n; ++word) {
#pragma GCC unroll 5
      for (std::size_t k = 0; k < kNearest; ++k)
        count += words.labels[word] == words.labels.at(nearest[word * kNearest + k]) ? 1 : 0;
    }
    return count;
  };
  const std::size_t observed = agreeing();
  const auto n = static_cast<double>(row.n);
  row.agreement = static_cast<double>(observed) / (n * kNearest);
  row.chance = 0;
  for (const double size : words.sizes) row.chance += size * (size - 1) / (n * (n - 1));
  Random random(0, "labels");
  int as_high = 1;
  for (int shuffle = 0; shuffle < kShuffles; ++shuffle) {
    random.shuffle(words.labels);
    as_high += agreeing() >= observed ? 1 : 0;
  }
  row.p = as_high / (kShuffles + 1.0);
  constexpr double kLeastProgress = 0.1;  // of the way from chance to full agreement
  row.is_near_chance =
      row.p > 0.05 || row.agreement < row.chance + kLeastProgress * (1 - row.chance);
}

class LearningAnalysis : public Cloneable<LearningAnalysis, Analysis> {
  [[nodiscard]] TableSpecs tables() const override { return {&kLearningTable}; }

  void see(Moment& moment) override {
    const WordList& list = *subject().list;
    std::set<std::string> categories;
    for (const ScoredWord& word : list.words) {
      if (word.lexical_class == "nouns" && !word.category.empty()) categories.insert(word.category);
    }
    const bool by_category = categories.size() > 1;
    for (const TrackedNetwork& network : moment.record.tracked_networks) {
      if (network.vectors.rows() == 0) continue;
      auto [row, groupings] = moment.once("learning", network.model, [&] {
        std::pair<LearningRow, std::vector<Grouping>> found{
            {moment.now().month(), network.model, by_category ? "category" : "word_class"}, {}};
        score(found.first, {moment.now(), list, network.vectors, by_category}, network.vectors,
              found.second);
        return found;
      });
      move_to_end(groupings, moment.groupings);
      if (row.is_near_chance) moment.so_far.back().near_chance.insert(row.model);
      seeds_.add({row});
    }
  }

  void end_seed(std::span<const Checkpoint> /*checkpoints*/, TableSink& files,
                Pool& /*pool*/) override {
    files.add_all(kLearningTable, seeds_.end_seed());
  }

  void end_variant(TableSink& /*files*/) override {
    rows_ = seeds_.over_seeds(
        subject(), [](const LearningRow& row) { return row.model; },
        [](const Seeds<LearningRow>& seeds) {
          LearningRow row = *seeds.rows.front();
          row.agreement = seeds.average(&LearningRow::agreement);
          row.chance = seeds.average(&LearningRow::chance);
          row.is_near_chance = seeds.raise(&LearningRow::is_near_chance);
          return row;
        });
    subject().keep_shown(rows_);
  }

  [[nodiscard]] std::vector<Finding> findings(const Question& asked) const override {
    std::vector<Finding> said;
    for (const LearningRow& row : rows_) {
      if (row.month != asked.month || std::isnan(row.agreement) ||
          !is_listed(asked.measures, density_of(row.model)))
        continue;
      const bool by_category = row.labels == "category";
      said.push_back(
          {Finding::kLearnt,
           fmt::format("At month {}, {} has {}learnt to group words: {:.0f}% of a {}'s "
                       "five nearest words are in its own {}, against {:.0f}% by chance.",
                       row.month, subject().catalogue->label(row.model),
                       row.is_near_chance ? "not clearly " : "", 100 * row.agreement,
                       by_category ? "noun" : "word", by_category ? "category" : "class",
                       100 * row.chance)});
    }
    return said;
  }

  void show(TableSink& page) const override { page.add_all(kLearningTable, rows_); }

  BySeed<LearningRow> seeds_;
  std::vector<LearningRow> rows_;
};

}  // namespace

std::unique_ptr<Analysis> learning_analysis() { return std::make_unique<LearningAnalysis>(); }

}  // namespace lexigrow
