#include <algorithm>
#include <cmath>

#include "sim/analysis/across.h"
#include "sim/analysis/word_pairs.h"

namespace lexigrow {
namespace {

constexpr const char* kTogetherStatistic = "together_r";

struct TogetherRow {
  int month = 0;
  std::string model;
  std::size_t words = 0;
  std::size_t pairs = 0;
  std::size_t forms = 0;
  Interval r;
  double p = kNoValue;
  double reliability = kNoValue;
  int direction = 0;  ///< the sign that may be stated
};

const Table<TogetherRow> kTogetherTable{
    "together",
    "Whether the words that a child knows together are neighbours for the learner. A row for each "
    "checkpoint and model with vectors. It is empty unless the norms have each child's responses.",
    {"variant",
     "seed",
     {"month", &TogetherRow::month, {}, kInBoth},
     {"model", &TogetherRow::model, "The model whose vectors are tested", kAsKey},
     {"words", &TogetherRow::words, "The words that have a vector and are in a pair", kInBoth},
     {"pairs", &TogetherRow::pairs, "The pairs of them within one category of the checklist"},
     {"forms", &TogetherRow::forms, "The forms with at least 10 words known and 10 not known"},
     {"r", &TogetherRow::r,
      "The partial correlation of a pair's cosine with how far its words are learnt together",
      kInBoth},
     {"low", low(&TogetherRow::r), "The lower end of its 95% interval, over words and children"},
     {"high", high(&TogetherRow::r), "The upper end"},
     {"p", &TogetherRow::p, "Of r, two-sided"},
     {"reliability", &TogetherRow::reliability,
      "How well two halves of the children agree on which words go together, stepped up to all of "
      "them. Its square root is the ceiling of r",
      kInBoth}}};

/// A pair that the page names, at the last month.
struct PairRow {
  std::string model;
  std::string fit;
  std::string first;
  std::string second;
  double cosine;
  double correlation;
};

const Table<PairRow> kPairTable{"pairs",
                                "",
                                {{"model", &PairRow::model, {}, kAsKey},
                                 {"fit", &PairRow::fit, {}, kAsKey},
                                 {"first", &PairRow::first, {}, kOnPage},
                                 {"second", &PairRow::second, {}, kOnPage},
                                 {"cosine", &PairRow::cosine, {}, kOnPage},
                                 {"correlation", &PairRow::correlation, {}, kOnPage}}};

class TogetherAnalysis : public Cloneable<TogetherAnalysis, Analysis> {
  std::vector<Declaration> declare(bool /*has_norms*/) override {
    return {{"analysis.together", kAnalysing, field::flag(is_wanted_), "Fill `together.csv`"}};
  }
  [[nodiscard]] TableSpecs tables() const override { return {&kTogetherTable}; }

  void begin_variant(Pool& pool) override {
    const WordList& list = *subject().list;
    if (!is_wanted_ || list.forms.empty()) return;
    Memo& fits = *subject().of_norms;
    pairs_ = fits.get(fmt::format("pairs of {}", fmt::join(list.words_of_items(), " ")),
                      [&] { return std::make_shared<const WordPairs>(list, fits, pool); });
  }

  void see(Moment& moment) override {
    if (!pairs_) return;
    for (const WordSpace& space : spaces_of(moment)) {
      auto [features, found] = moment.once("together", space.model, [&] {
        WordPairs::Features known = pairs_->features(space, moment.now());
        Together result = pairs_->together(known, space.has);
        return std::pair(std::move(known), std::move(result));
      });
      seeds_.add({{moment.now().month(), space.model, found.words, found.pairs, pairs_->forms(),
                   found.r, found.p, found.reliability, found.r.sign()}});
      if (std::isnan(found.r.estimate)) continue;
      if (moment.is_last && is_first_seed_) name_pairs(space.model, features, found);
      if (subject().is_contrasted)
        moment.scores.push_back(scores_of(space, std::move(features), std::move(found)));
    }
  }

  /// The pairs that do most to raise r by being near, and those that do most to lower it.
  void name_pairs(const std::string& model, const WordPairs::Features& features, Together found) {
    constexpr std::size_t kNamed = 10;
    auto& points = found.points;
    const auto product = [](const auto& point) { return std::get<1>(point) * std::get<2>(point); };
    std::stable_sort(points.begin(), points.end(),
                     [&](const auto& a, const auto& b) { return product(a) > product(b); });
    const std::vector<ScoredWord>& words = subject().list->words;
    for (const std::string fit : {"best", "worst"}) {
      std::size_t count = 0;
      for (const auto& [place, cosine, correlation] : points) {
        const bool is_such =
            fit == "best" ? cosine > 0 && correlation > 0 : cosine * correlation < 0;
        if (!is_such || ++count > kNamed) continue;
        const WordPairs::Pair& pair = pairs_->all()[place];
        named_.push_back({model, fit, words[pair.first].word, words[pair.second].word,
                          features.cosines[place], pair.correlation});
      }
      std::reverse(points.begin(), points.end());
    }
  }

  [[nodiscard]] WordScores scores_of(const WordSpace& space, WordPairs::Features features,
                                     Together found) const {
    std::vector<bool> paired(space.has.size());
    for (const auto& point : std::exchange(found.points, {})) {
      const WordPairs::Pair& pair = pairs_->all()[std::get<0>(point)];
      paired[pair.first] = paired[pair.second] = true;
    }
    return {kAllClasses, space.model, kNoValue, paired,
            [pairs = pairs_, features = std::move(features),
             all = std::move(found)](const Words& words) {
              std::vector<bool> has(features.log_lengths.size());
              for (const std::size_t word : words) has[word] = true;
              const Together some =
                  words.size() == all.words ? all : pairs->together(features, has);
              return WordScores::ByStatistic{
                  {kTogetherStatistic,
                   {some.r.estimate,
                    some.left_out.empty() ? some.left_out : pick(some.left_out, words)}}};
            }};
  }

  void end_seed(std::span<const Checkpoint> /*checkpoints*/, TableSink& files,
                Pool& /*pool*/) override {
    files.add_all(kTogetherTable, seeds_.end_seed());
    is_first_seed_ = false;
  }

  void end_variant(TableSink& /*files*/) override {
    rows_ = seeds_.over_seeds(
        subject(), [](const TogetherRow& row) { return row.model; },
        [](const Seeds<TogetherRow>& seeds) {
          TogetherRow row = *seeds.rows.front();
          row.r = seeds.interval(&TogetherRow::r);
          row.reliability = seeds.average(&TogetherRow::reliability);
          const int sign = row.r.sign();
          const bool holds =
              seeds.support([&](const TogetherRow& one) { return one.direction == sign; });
          row.direction = holds ? sign : 0;
          return row;
        });
    subject().keep_shown(rows_);
    pairs_.reset();
  }

  [[nodiscard]] std::string label(const std::string& model) const {
    return subject().catalogue->label(model);
  }

  [[nodiscard]] std::string why_untested(const TogetherRow& row) const {
    const std::vector<Match>& matches = subject().list->matches;
    if (row.forms == 0) {
      return fmt::format(
          "Which words are learnt together was not tested: that needs {} children who each know at "
          "least {} words and lack {}.",
          kChildFolds, kFewestWords, kFewestWords);
    }
    if (std::all_of(matches.begin(), matches.end(),
                    [](const Match& one) { return one.item.category.empty(); }))
      return "Which words are learnt together was not tested, because the items have no "
             "categories.";
    return fmt::format(
        "At month {}, too few pairs of words have vectors to test which are learnt together.",
        row.month);
  }

  [[nodiscard]] std::vector<Finding> findings(const Question& asked) const override {
    const WordList& list = *subject().list;
    if (is_wanted_ && list.has_norms() && list.forms.empty()) {
      return {{Finding::kNote,
               "With each child's responses, as in Wordbank's by-child download, lexigrow would "
               "also test which words are learnt together and describe each child's vocabulary."}};
    }
    std::vector<Finding> said;
    const TogetherRow* last = nullptr;
    for (const TogetherRow& row : rows_) {
      if (row.month != asked.month) continue;
      if (last == nullptr || !std::isnan(row.r.estimate)) last = &row;
      if (std::isnan(row.r.estimate)) continue;
      said.push_back(
          {kChildrenSection,
           fmt::format("Words that {} places close together at month {} are {} (r {}{}).",
                       label(row.model), row.month,
                       row.direction > 0   ? "learnt together by individual children"
                       : row.direction < 0 ? "learnt together less than other words"
                                           : "not clearly learnt together",
                       with_interval(row.r),
                       row.direction == row.r.sign() ? "" : "; not under every seed")});
    }
    if (last == nullptr) return {};
    if (said.empty()) return {{kChildrenSection, why_untested(*last)}};
    said.push_back(
        {kChildrenSection,
         fmt::format(
             "The {} forms have a reliability of {}, so no model could reach an r above about {}.",
             with_commas(static_cast<double>(last->forms)), coefficient(last->reliability),
             coefficient(std::sqrt(last->reliability)))});
    said.push_back({kChildrenSection,
                    "This shows no cause: interests, homes and the way that parents tick a form "
                    "also make words go together."});
    return said;
  }

  [[nodiscard]] std::vector<Finding> compare(const Across& across,
                                             const Question& asked) const override {
    std::vector<std::string> models;
    const TogetherRow* best = nullptr;
    std::size_t under = 0;
    for (std::size_t i = 0; i < across.variants.size(); ++i) {
      const Subject& variant = *across.variants[i];
      for (const TogetherRow& row : variant.found<TogetherAnalysis>().rows_) {
        if (!is_listed(models, row.model)) models.push_back(row.model);
        if (row.month != variant.checkpoint_by(asked.month) || row.direction <= 0 ||
            (best != nullptr && best->r.estimate >= row.r.estimate))
          continue;
        best = &row;
        under = i;
      }
    }
    std::vector<Finding> said;
    if (best != nullptr && across.pooled.empty()) {
      said.push_back(
          {kChildrenSection,
           fmt::format(
               "The words that children learn together are matched best by {} under {} (r {}).",
               label(best->model), across.names[under], with_interval(best->r))});
    }
    for (const std::string& model : models) {
      for (std::string& text : across.differences(
               {asked.month, kAllClasses, model, kTogetherStatistic, "",
                fmt::format("{}'s match with the words that children learn together", label(model)),
                "better", "worse", "r "}))
        said.push_back({kChildrenSection, std::move(text)});
      const Pooled runs = across.find_pooled(kAllClasses, model, kTogetherStatistic);
      const PooledRow& all = runs.back();
      if (all.studies < 2) continue;
      said.push_back(
          {kChildrenSection,
           fmt::format("Over {} independent studies, words that {} places close together "
                       "are {} (r {}). {}",
                       all.studies, label(model),
                       all.value.sign() > 0 ? "learnt together by individual children"
                                            : "not clearly learnt together",
                       with_interval(all.value), Across::where_clear(runs, "link"))});
    }
    return said;
  }

  void show(TableSink& page) const override {
    page.add_all(kTogetherTable, rows_);
    if (subject().shows_words) page.add_all(kPairTable, named_);
  }

  void withhold(const std::function<void(std::string&)>& hide) override {
    for (PairRow& row : named_) {
      hide(row.first);
      hide(row.second);
    }
  }

  [[nodiscard]] std::string methods() const override {
    if (rows_.empty() || std::isnan(rows_.back().r.estimate)) return {};
    return fmt::format(
        "On {} children's forms, we fitted each item on the child's vocabulary size, age and sex, "
        "and correlated the residuals of each pair of words within a category. We then correlated "
        "those values with the pairs' cosines, given the category, the words' distance on the "
        "form, "
        "and their difficulties, frequencies and lengths, with an interval over words and "
        "children. ",
        with_commas(static_cast<double>(rows_.back().forms)));
  }

  [[nodiscard]] std::vector<Statistic> statistics() const override {
    return {{kTogetherStatistic, "The `r` of `together.csv`, where `measure` is a model"}};
  }

  [[nodiscard]] std::vector<RunEstimate> estimates() const override {
    std::vector<RunEstimate> all;
    for (const TogetherRow& row : rows_) {
      if (row.month == rows_.back().month)
        all.push_back({kAllClasses, row.model, kTogetherStatistic, kNoValue, true, row.month,
                       static_cast<double>(row.words), row.r, "", row.direction != 0});
    }
    return all;
  }

  bool is_wanted_ = true;
  bool is_first_seed_ = true;
  std::shared_ptr<const WordPairs> pairs_;
  BySeed<TogetherRow> seeds_;
  std::vector<TogetherRow> rows_;
  std::vector<PairRow> named_;
};

}  // namespace

std::unique_ptr<Analysis> together_analysis() { return std::make_unique<TogetherAnalysis>(); }

}  // namespace lexigrow
