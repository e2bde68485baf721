
#include <algorithm>
#include <cmath>

#include "sim/analysis/growth_predictors.h"
#include "sim/analysis/summary_view.h"
#include "sim/statistics/logistic.h"

namespace lexigrow {
namespace {

struct GrowthRow {
  int month = 0;  // 0 in the row that pools the months
  std::string word_class;
  std::string predictor;
  std::string network;
  std::size_t n = 0;
  std::size_t acquired = 0;
  double auc = kNoValue;
  double log_loss = kNoValue;
  double auc_frequency = kNoValue;
  double log_loss_frequency = kNoValue;
  Interval gain;
  bool is_better = false;  // whether a pooled gain may be stated, given how many were tried
};

const Table<GrowthRow> kGrowthTable{
    "growth",
    "How well frequency plus one predictor picks out the words that children learn in the next "
    "month. A row for each month, class, predictor and network.",
    {"variant",
     "seed",
     {"month", [](const GrowthRow& row) { return row.month == 0 ? kNoValue : row.month; },
      "Empty in the row that pools the months, which alone has an interval"},
     {"word_class", &GrowthRow::word_class, {}, kAsKey},
     {"predictor", &GrowthRow::predictor, "Such as `preferential_attachment`", kInBoth},
     {"network", &GrowthRow::network, "A model, or `cooccurrence`", kInBoth},
     {"n", &GrowthRow::n, "The admitted words that are not yet acquired"},
     {"acquired", &GrowthRow::acquired, "How many of them are acquired in the next month"},
     {"auc", &GrowthRow::auc, "The area under the ROC curve, from a fit to the months before",
      kInBoth},
     {"log_loss", &GrowthRow::log_loss, "The mean log-loss of that fit"},
     {"auc_frequency", &GrowthRow::auc_frequency, "The AUC of frequency alone"},
     {"log_loss_frequency", &GrowthRow::log_loss_frequency, "The log-loss of frequency alone"},
     {"auc_gain", &GrowthRow::gain, "`auc` minus `auc_frequency`", kInBoth},
     {"auc_gain_low", low(&GrowthRow::gain)},
     {"auc_gain_high", high(&GrowthRow::gain)}}};

struct Month {
  int month = 0;
  std::vector<bool> admitted;
  std::vector<GrowthPredictor> predictors;
};

/// Within the month, so that a predictor's growth with age says nothing.
std::vector<double> standardised(const GrowthPredictor& predictor,
                                 const std::vector<std::size_t>& words) {
  std::vector<double> values(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) values[i] = predictor.values[words[i]];
  const double centre = mean(values);
  const double spread = standard_deviation(values);
  for (double& value : values) value = spread > 0 ? (value - centre) / spread : 0;
  return values;
}

/// Leaves the `words` that are admitted and not yet acquired. Predictor 0 is frequency alone.
std::vector<Case> cases_at(const Month& month, std::size_t predictor, const WordList& list,
                           std::vector<std::size_t>& words) {
  const int age = month.month;
  std::erase_if(words, [&](std::size_t word) {
    return !month.admitted[word] || !(list.words[word].acquired > age);
  });
  const std::vector<double> frequency = standardised(month.predictors[0], words);
  const std::vector<double> other = standardised(month.predictors[predictor], words);
  std::vector<Case> cases(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    cases[i] = {frequency[i], predictor == 0 ? 0 : other[i],
                list.words[words[i]].acquired <= age + 1};
  }
  return cases;
}

std::size_t count_acquired(const std::vector<Case>& cases) {
  return std::count_if(cases.begin(), cases.end(), [](const Case& one) { return one.happened; });
}

struct Walk {
  std::vector<GrowthRow> rows;
  std::vector<double> influences;  // by word of the list: on the sum of the months' AUCs
};

Walk walk_forward(const std::vector<Month>& months, std::size_t predictor, const WordList& list,
                  const WordList::Class& word_class) {
  std::vector<GrowthRow> rows;
  std::vector<double> influences(list.words.size());
  std::vector<Case> past;
  Logistic model;
  for (const Month& month : months) {
    std::vector<std::size_t> words = word_class.words;
    const std::vector<Case> cases = cases_at(month, predictor, list, words);
    const std::size_t events = count_acquired(past);
    if (!cases.empty() && events > 0 && events < past.size()) {
      model.fit(past);
      const GrowthPredictor& named = month.predictors[predictor];
      rows.push_back({month.month, word_class.name, named.name, named.network, cases.size(),
                      count_acquired(cases), model.auc(cases), model.log_loss(cases)});
      const std::vector<double> each = model.auc_influences(cases);
      for (std::size_t i = 0; i < each.size(); ++i) influences[words[i]] += each[i];
    }
    past.insert(past.end(), cases.begin(), cases.end());
  }
  return {std::move(rows), std::move(influences)};
}

/// AUC is the mean over months, and log-loss the mean over words. The same words recur from month
/// to month, so the interval takes each word's influence on all the months together.
GrowthRow pool_months(const Walk& walk, const Walk& frequency) {
  const std::vector<GrowthRow>& rows = walk.rows;
  GrowthRow pooled{0, rows[0].word_class, rows[0].predictor, rows[0].network};
  std::vector<double> auc;
  std::vector<double> auc_frequency;
  std::vector<double> gains;
  double loss = 0;
  double loss_frequency = 0;
  for (const GrowthRow& row : rows) {
    pooled.n += row.n;
    pooled.acquired += row.acquired;
    loss += row.log_loss * static_cast<double>(row.n);
    loss_frequency += row.log_loss_frequency * static_cast<double>(row.n);
    if (std::isnan(row.auc)) continue;
    auc.push_back(row.auc);
    auc_frequency.push_back(row.auc_frequency);
    gains.push_back(row.gain.estimate);
  }
  pooled.auc = mean(auc);
  pooled.auc_frequency = mean(auc_frequency);
  pooled.log_loss = loss / static_cast<double>(pooled.n);
  pooled.log_loss_frequency = loss_frequency / static_cast<double>(pooled.n);
  double variance = 0;
  double words = 0;
  for (std::size_t word = 0; word < walk.influences.size(); ++word) {
    variance += std::pow(walk.influences[word] - frequency.influences[word], 2);
    words += walk.influences[word] != 0 || frequency.influences[word] != 0 ? 1 : 0;
  }
  pooled.gain = students_interval(
      mean(gains), std::sqrt(variance) / static_cast<double>(gains.size()), words - 1);
  return pooled;
}

/// Whether the norms can tell what is known at a month and what comes next.
bool can_predict_from(int month, const WordList& list) {
  double first = HUGE_VAL;
  double last = -HUGE_VAL;
  for (const ScoredWord& word : list.words) {
    if (!std::isfinite(word.acquired)) continue;
    first = std::min(first, std::ceil(word.acquired));
    last = std::max(last, std::ceil(word.acquired));
  }
  return month + 1 >= first && month < last;
}

/// For nouns, verbs and all words. Each month is predicted by a fit to the months before it.
std::vector<GrowthRow> predict_growth(std::vector<Month> months, const WordList& list, Pool& pool) {
  if (months.size() < 2) return {};
  // Very large norms outgrow the recorded links; the last month has the predictors that all have.
  const std::vector<GrowthPredictor>& common = months.back().predictors;
  for (std::size_t i = 0; i + 1 < months.size(); ++i) {
    std::erase_if(months[i].predictors, [&](const GrowthPredictor& each) {
      return std::none_of(common.begin(), common.end(),
                          [&](const GrowthPredictor& kept) { return kept.name == each.name; });
    });
  }

  std::vector<GrowthRow> all;
  for (const WordList::Class& word_class : list.classes) {
    if (!is_listed({"nouns", "verbs", kAllClasses}, word_class.name)) continue;
    std::vector<Walk> by_predictor(common.size());
    pool.for_each(common.size(), [&](std::size_t predictor) {
      by_predictor[predictor] = walk_forward(months, predictor, list, word_class);
    });
    for (Walk& walk : by_predictor) {
      std::vector<GrowthRow>& rows = walk.rows;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].auc_frequency = by_predictor[0].rows[i].auc;
        rows[i].log_loss_frequency = by_predictor[0].rows[i].log_loss;
        rows[i].gain.estimate = rows[i].auc - rows[i].auc_frequency;
      }
      all.insert(all.end(), rows.begin(), rows.end());
      if (rows.empty()) continue;
      GrowthRow& pooled = all.emplace_back(pool_months(walk, by_predictor[0]));
      pooled.is_better = sign_among(pooled.gain, common.size() - 1) > 0;
    }
  }
  return all;
}

class GrowthAnalysis : public Cloneable<GrowthAnalysis, Analysis> {
  std::vector<Declaration> declare(bool /*has_norms*/) override {
    return {{"analysis.growth", kAnalysing, field::flag(is_wanted_), "Fill `growth.csv`"}};
  }
  [[nodiscard]] TableSpecs tables() const override { return {&kGrowthTable}; }

  void see(Moment& moment) override {
    const Checkpoint& now = moment.now();
    if (is_wanted_ && can_predict_from(now.month(), *subject().list))
      months_.add({{now.month(), now.admitted, growth_predictors(moment, *subject().list)}});
  }

  void end_seed(std::span<const Checkpoint> /*checkpoints*/, TableSink& files,
                Pool& pool) override {
    for (const GrowthRow& row :
         predict_growth(std::exchange(months_, {}).end_seed(), *subject().list, pool)) {
      files.add(kGrowthTable, row);
      if (row.month == 0) seeds_.add({row});
    }
    seeds_.end_seed();
  }

  void end_variant(TableSink& /*files*/) override {
    rows_ = seeds_.over_seeds(
        subject(),
        [](const GrowthRow& row) { return std::tuple(row.word_class, row.predictor, row.network); },
        [](const Seeds<GrowthRow>& seeds) {
          GrowthRow row = *seeds.rows.front();
          row.auc = seeds.average(&GrowthRow::auc);
          row.gain = seeds.interval(&GrowthRow::gain);
          row.is_better = row.gain.sign() > 0 && seeds.support(&GrowthRow::is_better);
          return row;
        });
  }

  [[nodiscard]] std::vector<Finding> findings(const Question& asked) const override {
    const SummaryView& view = summary_of(subject());
    std::size_t tried = 0;
    std::vector<std::string> clear;
    for (const GrowthRow& row : rows_) {
      if (row.word_class != asked.word_class || row.predictor == kFrequency ||
          std::isnan(row.gain.low))
        continue;
      ++tried;
      if (row.is_better && view.at(view.last_month(), row.word_class, density_of(row.network))
                               .too_little_speech.empty())
        clear.push_back(fmt::format("{} ({})", label_of(row.predictor), view.label(row.network)));
    }
    if (tried == 0) return {};
    return {{Finding::kMore,
             fmt::format("In telling which {} children learn next, {} of {} "
                         "predictors clearly {} on frequency{}.",
                         plural(asked.word_class),
                         clear.empty() ? "none" : std::to_string(clear.size()), tried,
                         clear.size() > 1 ? "improve" : "improves",
                         clear.empty() ? "" : ": " + listing(clear)),
             true}};
  }

  void show(TableSink& page) const override {
    for (GrowthRow row : rows_) {
      row.network = subject().catalogue->label(row.network);
      if (subject().shows_words && !std::isnan(row.auc)) page.add(kGrowthTable, row);
    }
  }

  bool is_wanted_ = true;
  BySeed<Month> months_;
  BySeed<GrowthRow> seeds_;
  std::vector<GrowthRow> rows_;
};

}  // namespace

std::unique_ptr<Analysis> growth_analysis() { return std::make_unique<GrowthAnalysis>(); }

}  // namespace lexigrow
